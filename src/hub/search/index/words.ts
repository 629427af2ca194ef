import type { Listing } from '../../../protocol/public/listing.ts';
import { keepBestOfSellers, type Scored } from './best.ts';
import { termsOf, type Terms } from './terms.ts';

// BM25, with its usual constants.
const SATURATION = 1.2;
const LENGTH_EFFECT = 0.75;
/** A word in the name counts as this many elsewhere. */
const NAME_WEIGHT = 3;
const PAIR_WEIGHT = 0.5;

/** The words of one catalogue. */
export interface WordIndex {
  listings: Listing[];
  /** For each term, a listing's position and then the term's count in it, again and again. */
  postings: Map<string, number[]>;
  lengths: number[];
  totalLength: number;
  /** By id in lower case. An id is matched only whole, or row 15 of a file would pass for an iPhone 15. */
  byCode: Map<string, Listing[]>;
}

export const emptyWordIndex = (): WordIndex => ({
  listings: [],
  postings: new Map(),
  lengths: [],
  totalLength: 0,
  byCode: new Map(),
});

export function addListing(index: WordIndex, listing: Listing): void {
  const position = index.listings.push(listing) - 1;
  const details = Object.entries(listing.details).flat();
  let length = 0;
  for (const [field, text] of [listing.name, listing.description, ...details].entries()) {
    const { words, pairs } = termsOf(text);
    const weight = field === 0 ? NAME_WEIGHT : 1;
    length += weight * words.length;
    for (const term of [...words, ...pairs]) {
      const postings = index.postings.get(term);
      if (!postings) index.postings.set(term, [position, weight]);
      else if (postings.at(-2) === position) postings[postings.length - 1]! += weight;
      else postings.push(position, weight);
    }
  }
  const code = listing.id.toLowerCase();
  if (!index.byCode.get(code)?.push(listing)) index.byCode.set(code, [listing]);
  index.lengths.push(length);
  index.totalLength += length;
}

export interface WordMatch {
  listing: Listing;
  /** The share of the query's words that it has, with rare words counting for more. 1 is all of them. */
  coverage: number;
  /** How many of the query's pairs it has. */
  pairs: number;
}

const sum = (numbers: number[]): number => numbers.reduce((total, number) => total + number, 0);

export const withCode = (indexes: WordIndex[], code: string): Listing[] =>
  indexes.flatMap(({ byCode }) => byCode.get(code.toLowerCase()) ?? []);

/** Rarity and length are taken over all the catalogues, so that their scores compare. */
export function matchWords(
  indexes: WordIndex[],
  { words, pairs }: Terms,
  passes: (listing: Listing) => boolean,
  count: number,
): Scored<WordMatch>[] {
  const total = sum(indexes.map(({ listings }) => listings.length));
  const meanLength = sum(indexes.map(({ totalLength }) => totalLength)) / total;
  const terms = [...new Set([...words, ...pairs])].map((term) => {
    const holders = sum(indexes.map(({ postings }) => postings.get(term)?.length ?? 0)) / 2;
    const rarity = Math.log(1 + (total - holders + 0.5) / (holders + 0.5));
    return pairs.includes(term)
      ? { term, weight: PAIR_WEIGHT * rarity, share: 0 }
      : { term, weight: rarity, share: rarity };
  });
  const allShares = sum(terms.map(({ share }) => share));

  const best = keepBestOfSellers<WordMatch>(count, 0);
  for (const { listings, postings, lengths } of indexes) {
    const scores = new Float64Array(listings.length);
    const shares = new Float64Array(listings.length);
    const pairCounts = new Uint16Array(listings.length);
    for (const { term, weight, share } of terms) {
      const found = postings.get(term) ?? [];
      for (let at = 0; at < found.length; at += 2) {
        const position = found[at]!;
        const times = found[at + 1]!;
        const damping = SATURATION * (1 - LENGTH_EFFECT + (LENGTH_EFFECT * lengths[position]!) / meanLength);
        scores[position]! += (weight * times) / (times + damping);
        if (share > 0) shares[position]! += share;
        else pairCounts[position]!++;
      }
    }
    for (let position = 0; position < listings.length; position++) {
      const score = scores[position]!;
      if (score <= best.floor) continue;
      const listing = listings[position]!;
      if (!passes(listing)) continue;
      best.offer({ listing, coverage: shares[position]! / allShares, pairs: pairCounts[position]! }, score);
    }
    best.endSeller();
  }
  return best.sorted();
}
