import type { Listing } from '../../../protocol/public/listing.ts';
import { PERFECT_MATCH, voteAt } from '../results.ts';
import { SELLERS_SHARE, type Scored } from './best.ts';
import type { WordMatch } from './words.ts';

interface Options {
  k: number;
  hasNumber: boolean;
  /** The listings whose id is the query. */
  byCode: Listing[];
  sellerOf: (listing: Listing) => unknown;
}

/** A listing with this share of the query's words is a better answer than one that only has the query as its id. */
const BEATS_AN_ID = 0.5;

/**
 * Equal scores share a rank, so that trust decides between shops with the same goods. Against a seller's best listing
 * only a share of each other seller's count, against its second twice as many, and so on.
 */
function ranked<T>(list: Scored<T>[], k: number, sellerOf: (item: T) => unknown): (Scored<T> & { vote: number })[] {
  const ahead = new Map<unknown, number>();
  let counted = 0;
  return list.map((entry) => {
    for (; list[counted]!.score > entry.score; counted++) {
      const seller = sellerOf(list[counted]!.item);
      ahead.set(seller, (ahead.get(seller) ?? 0) + 1);
    }
    const most = SELLERS_SHARE * ((ahead.get(sellerOf(entry.item)) ?? 0) + 1);
    const rank = [...ahead.values()].reduce((total, count) => total + Math.min(count, most), 1);
    return { ...entry, vote: voteAt(rank, k) };
  });
}

const sorted = (list: Scored<Listing>[]): Scored<Listing>[] => list.sort((a, b) => b.score - a.score);

/** Copies share a rank, so past its share a seller's listings are made to fall as they would with ranks of their own. */
function thinned(list: Scored<Listing>[], { k, sellerOf }: Options): Scored<Listing>[] {
  const sellers = new Map<unknown, { best: number; place: number }>();
  return list.map(({ item, score }) => {
    const seller = sellers.get(sellerOf(item)) ?? { best: score, place: 0 };
    sellers.set(sellerOf(item), seller);
    const most = ++seller.place > SELLERS_SHARE ? seller.best * voteAt(seller.place, k) : score;
    return { item, score: Math.min(score, most) };
  });
}

/**
 * To a model, "iPhone 15 256GB" and "iPhone 14 512GB" mean nearly the same. So where a listing has all the words of
 * a query with a number in it, the others fall further than meaning or trust can lift them.
 */
function exactness(byWords: Scored<WordMatch>[]): (listing: Listing) => number {
  const complete = byWords.map(({ item }) => item).filter(({ coverage }) => coverage === 1);
  const mostPairs = Math.max(...complete.map(({ pairs }) => pairs));
  const factors = new Map(complete.map(({ listing, pairs }) => [listing, pairs === mostPairs ? 1 : 1 / 3]));
  return (listing) => factors.get(listing) ?? (complete.length > 0 ? 1 / 6 : 1);
}

/**
 * Reciprocal rank fusion, scaled to [0, 1]. Each list's vote is weighted by how well the listing matched there, or
 * the first of a list of poor matches would count as much as a perfect one.
 */
export function fuse(
  byWords: Scored<WordMatch>[],
  byMeaning: Scored<Listing>[] | undefined,
  options: Options,
): Scored<Listing>[] {
  const { k, hasNumber, byCode, sellerOf } = options;
  const votes = ranked(byWords, k, ({ listing }) => sellerOf(listing));
  const totals = new Map(votes.map(({ item, vote }) => [item.listing, item.coverage * vote]));
  for (const { item, score, vote } of ranked(byMeaning ?? [], k, sellerOf)) {
    totals.set(item, (totals.get(item) ?? 0) + Math.min(score, 1) * vote);
  }
  const factor = hasNumber ? exactness(byWords) : () => 1;
  const scale = byMeaning ? 1 / 2 : PERFECT_MATCH;
  for (const [item, total] of totals) totals.set(item, total * factor(item) * scale);
  // A seller can write anything as an id, and no buyer sees it.
  const coded = new Set(byCode);
  const rivals = votes.filter(({ item }) => item.coverage >= BEATS_AN_ID && !coded.has(item.listing));
  const byId = Math.min(1, ...rivals.map(({ item }) => totals.get(item.listing)! / 2));
  for (const item of coded) totals.set(item, Math.max(totals.get(item) ?? 0, byId));
  return sorted(thinned(sorted([...totals].map(([item, score]) => ({ item, score }))), options));
}
