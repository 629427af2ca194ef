import type { Terms } from '../../protocol/deals/terms.ts';
import { clamp, position, utility, wishesOf } from '../utility.ts';
import type { Pair } from './scenarios.ts';

type Point = [buyer: number, seller: number];

const pointOf = (pair: Pair, terms: Terms): Point => [utility(pair.buyer, terms), utility(pair.seller, terms)];

/** The Pareto frontier as close points. Both mandates must have the same terms, with limits that meet. */
export function frontier(pair: Pair): Point[] {
  const sellers = wishesOf(pair.seller);
  const spans = wishesOf(pair.buyer).map((buyer, index) => {
    const seller = sellers[index] ?? buyer;
    const from = position(buyer, seller.limit) > 1 ? buyer.ideal : seller.limit;
    const to = position(seller, buyer.limit) > 1 ? seller.ideal : buyer.limit;
    const slope = (wish: typeof buyer) => wish.weight / Math.abs(wish.ideal - wish.limit);
    return { name: buyer.name, from, to: position(seller, from) >= 1 ? from : to, gain: slope(seller) / slope(buyer) };
  });
  const terms: Terms = Object.fromEntries(spans.map(({ name, from }) => [name, from]));
  const points = [pointOf(pair, terms)];
  for (const { name, from, to } of spans.toSorted((a, b) => b.gain - a.gain)) {
    const [x, y] = pointOf(pair, terms);
    terms[name] = to;
    const [toX, toY] = pointOf(pair, terms);
    const steps = from === to ? 0 : Math.ceil(Math.hypot(toX - x, toY - y) / 0.001);
    for (let step = 1; step <= steps; step++) {
      points.push([x + ((toX - x) * step) / steps, y + ((toY - y) * step) / steps]);
    }
  }
  return points;
}

/** Undefined where no deal can satisfy both walk-away utilities. A failure has a Nash ratio of 0. */
export function judge(pair: Pair, terms: Terms | undefined): { nash: number; distance?: number } | undefined {
  const points = frontier(pair);
  const open = points.filter(([buyer, seller]) => buyer >= pair.buyer.walkAway && seller >= pair.seller.walkAway);
  if (open.length === 0) return undefined;
  if (!terms) return { nash: 0 };
  const [buyer, seller] = pointOf(pair, terms);
  return {
    nash: clamp((buyer * seller) / Math.max(...open.map(([x, y]) => x * y))),
    distance: Math.sqrt(Math.min(...points.map(([x, y]) => (x - buyer) ** 2 + (y - seller) ** 2))),
  };
}
