import type { Listing } from '../../src/protocol/public/listing.ts';
import type { SearchRequest } from '../../src/protocol/public/search.ts';
import { listing } from '../../test/support/sellers.ts';
import { seeded, shopping } from './sets.ts';

export const SHOPS = 20;
export const PER_SHOP = 5000;

const BRAND_STARTS = 'Al Bre Cor Dal Eko Fin Gra Hel Ivo Jun Kas Lum Mar Nor Ost Pri Ros Sol Tav Vel'.split(' ');
const BRAND_ENDS = 'a on ex is ara ion ova tek line wood'.split(' ');
const COLOURS = 'black white grey red blue green beige brown silver orange'.split(' ');
const REMARKS = 'new,used,refurbished,on sale,free delivery,two-year warranty,display item,last one'.split(',');

/** The shopping set's goods, each about a thousand times over, under made-up brands, model numbers and colours. */
export function generate(): { shops: Listing[][]; queries: SearchRequest[] } {
  const random = seeded(9);
  const pick = <T>(list: T[]): T => list[Math.floor(random() * list.length)]!;
  const goods = shopping('en');
  const shops = Array.from({ length: SHOPS }, () =>
    Array.from({ length: PER_SHOP }, (_, at) => {
      const { name, description } = pick(goods.listings);
      const model = `${pick(BRAND_STARTS)}${pick(BRAND_ENDS)} ${name} ${pick(['X', 'S', 'M'])}${Math.ceil(random() * 900)}`;
      return listing(model, {
        id: `item-${at}`,
        description: `${pick(COLOURS)}, ${description}, ${pick(REMARKS)}`,
        priceKopecks: Math.ceil(random() * 100_000) * 100,
        available: random() < 0.8,
      });
    }),
  );
  const queries = goods.queries.flatMap(({ q }) => [
    { q },
    { q: pick(pick(shops)).name },
    { q: `${pick(COLOURS)} ${q} ${pick(REMARKS)}` },
    { q, available: true, maxKopecks: pick([1000, 10_000, 50_000]) * 100 },
  ]);
  return { shops, queries };
}
