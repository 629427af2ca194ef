import type { Listing } from '../../../protocol/public/listing.ts';
import { keepBestOfSellers, type Scored } from './best.ts';

/** How many of the listings that look nearest by their sketches are measured exactly. */
const SHORTLIST = 1500;
/** And how many of each seller's, so that its nearest are likely among them. */
const SELLERS_SHORTLIST = 20;

/**
 * The unit vectors of one catalogue. Each has a sketch: one bit for each dimension, set where it is above the
 * catalogue's centre, and its mean distance from there. Scanning the sketches is about eight times less work.
 */
export interface VectorIndex {
  listings: Listing[];
  vectors: Float32Array[];
  centre: Float32Array;
  bits: Uint8Array;
  spreads: Float32Array;
  /** What each sketch gets wrong along the centre, the way that all of some models' vectors lean. */
  errors: Float32Array;
}

export function dot(a: Float32Array, b: Float32Array): number {
  let total = 0;
  for (let at = 0; at < a.length; at++) total += a[at]! * b[at]!;
  return total;
}

const bytesFor = (vector: Float32Array): number => Math.ceil(vector.length / 8);

export function indexVectors(listings: Listing[], vectors: Float32Array[]): VectorIndex {
  const centre = new Float32Array(vectors[0]?.length ?? 0);
  for (const vector of vectors) for (let at = 0; at < centre.length; at++) centre[at]! += vector[at]! / vectors.length;
  const width = bytesFor(centre);
  const bits = new Uint8Array(vectors.length * width);
  const [spreads, errors] = [new Float32Array(vectors.length), new Float32Array(vectors.length)];
  for (const [position, vector] of vectors.entries()) {
    let [spread, exact, sketched] = [0, 0, 0];
    for (let at = 0; at < centre.length; at++) {
      const offset = vector[at]! - centre[at]!;
      const bit = Number(offset > 0);
      bits[position * width + (at >> 3)]! |= bit << (at & 7);
      spread += Math.abs(offset) / centre.length;
      exact += centre[at]! * offset;
      sketched += centre[at]! * (2 * bit - 1);
    }
    spreads[position] = spread;
    errors[position] = exact - spread * sketched;
  }
  return { listings, vectors, centre, bits, spreads, errors };
}

/** What each possible byte, at each place in a sketch, adds to the product with the query. */
function byteProducts(query: Float32Array): Float32Array {
  return Float32Array.from({ length: bytesFor(query) * 256 }, (_, entry) => {
    let total = 0;
    for (let bit = 0; bit < 8; bit++) total += (query[(entry >> 8) * 8 + bit] ?? 0) * ((entry >> bit) & 1 ? 1 : -1);
    return total;
  });
}

export function nearest(
  indexes: VectorIndex[],
  query: Float32Array,
  passes: (listing: Listing) => boolean,
  count: number,
): Scored<Listing>[] {
  const products = byteProducts(query);
  const width = bytesFor(query);
  const shortlist = keepBestOfSellers<{ seller: number; position: number }>(SHORTLIST, -Infinity, SELLERS_SHORTLIST);
  for (const [seller, { listings, centre, bits, spreads, errors }] of indexes.entries()) {
    const base = dot(centre, query);
    const lean = base / dot(centre, centre);
    for (let position = 0, at = 0; position < listings.length; position++) {
      let product = 0;
      for (let byte = 0; byte < width; byte++) product += products[(byte << 8) | bits[at++]!]!;
      const estimate = base + spreads[position]! * product + lean * errors[position]!;
      if (estimate <= shortlist.floor || !passes(listings[position]!)) continue;
      shortlist.offer({ seller, position }, estimate);
    }
    shortlist.endSeller();
  }
  const positions = indexes.map((): number[] => []);
  for (const { item } of shortlist.sorted()) positions[item.seller]!.push(item.position);
  const best = keepBestOfSellers<Listing>(count);
  for (const [seller, { listings, vectors }] of indexes.entries()) {
    for (const position of positions[seller]!) best.offer(listings[position]!, dot(vectors[position]!, query));
    best.endSeller();
  }
  return best.sorted();
}
