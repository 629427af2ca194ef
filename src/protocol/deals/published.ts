import * as z from 'zod/mini';
import { toBase64 } from '../bytes.ts';
import { hasProofBy, jsonDigest, proofSchema, withProof } from '../data-integrity.ts';
import { jsonIn } from '../device-http.ts';
import type { KeyPair } from '../keys.ts';
import { aipDid } from '../public/handle.ts';
import { perTerm, type ByTerm } from './terms.ts';

export const TERMS_FILE = 'terms.json';
export const LLMS_FILE = 'llms.txt';

/** `standard` is what the seller asks unless it is bargained down. It never goes outside `min` and `max`. */
const corridor = z.looseObject({
  standard: z.optional(z.number()),
  min: z.optional(z.number()),
  max: z.optional(z.number()),
});

export type Corridor = Pick<z.output<typeof corridor>, 'standard' | 'min' | 'max'>;

/** Null where the seller does not bargain. A price with no `standard` starts from the item's listed one. */
const corridors = z.nullable(z.looseObject(perTerm(() => corridor)));

const publishedSchema = z.looseObject({
  type: z.literal('ParleyTerms'),
  seller: aipDid,
  default: corridors,
  items: z.array(z.looseObject({ id: z.string(), terms: corridors })),
  proof: proofSchema,
});

export interface PublishedTerms {
  type: 'ParleyTerms';
  seller: string;
  contact?: object;
  default: ByTerm<Corridor> | null;
  items: { id: string; terms: ByTerm<Corridor> | null }[];
}

/** What a call for proposals pins. It leaves the proof out, which is new each time that the seller starts. */
export const digestOf = (terms: PublishedTerms): string => toBase64(jsonDigest(terms));

export const signTerms = (terms: PublishedTerms, key: KeyPair, now: number): string =>
  JSON.stringify(withProof({ ...terms }, key, now));

/** Undefined unless this seller signed it. */
export function openTerms(text: string, seller: { did: string; signingKey: string }): PublishedTerms | undefined {
  const signed = jsonIn(text, publishedSchema);
  if (signed?.seller !== seller.did || !hasProofBy(seller.signingKey, signed)) return undefined;
  const { proof: _proof, ...terms } = signed;
  return terms;
}

/** The entry for an item, in published terms or in the private ones behind them. */
export function termsFor<T>(all: { default: T; items: { id: string; terms: T }[] }, itemId: string): T {
  const own = all.items.find(({ id }) => id === itemId);
  return own ? own.terms : all.default;
}
