import { toRoubles } from '../../protocol/money.ts';
import type { Listing } from '../../protocol/public/listing.ts';
import { SEARCH_LIMITS, type SearchResult } from '../../protocol/public/search.ts';
import { cleanText } from '../../protocol/text.ts';
import type { LocalAgent } from '../directory/directory.ts';

const TRUST_WEIGHT = 0.3;

/** The reciprocal of a rank, scaled so that the first is 1. */
export const voteAt = (rank: number, k: number): number => (k + 1) / (k + rank);

/** About what a perfect match earns with a model. A hub without one gives the same, so that peers compare. */
export const PERFECT_MATCH = 0.8;

export const withTrust = (relevance: number, trust: number): number => relevance * (1 + TRUST_WEIGHT * trust);

export type Shown = Omit<Listing, 'details' | 'photos'>;

const summaryOf = (text: string): string =>
  text.length <= SEARCH_LIMITS.summary ? text : `${cleanText(text.slice(0, SEARCH_LIMITS.summary - 1))}…`;

export const resultOf = (listing: Shown, relevance: number, agent: LocalAgent): SearchResult => ({
  id: listing.id,
  name: listing.name,
  summary: summaryOf(listing.description),
  price: listing.priceKopecks && toRoubles(listing.priceKopecks),
  price_kopecks: listing.priceKopecks,
  available: listing.available,
  relevance_score: Number(relevance.toPrecision(4)),
  trust_score: agent.trust,
  agent: { handle: agent.handle.replace('#', '%23'), name: agent.name, endpoint: agent.endpoint },
});

export const byRank = (a: SearchResult, b: SearchResult): number =>
  withTrust(b.relevance_score, b.trust_score) - withTrust(a.relevance_score, a.trust_score);
