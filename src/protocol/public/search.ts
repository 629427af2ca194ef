import * as z from 'zod/mini';
import { API_PATH } from '../device-http.ts';
import { text } from '../fields.ts';
import { toRoubles } from '../money.ts';
import { webUrl } from '../ru-profile.ts';
import { listingId, listingName, priceKopecks } from './listing.ts';

export const SEARCH_PATH = `${API_PATH}/search`;

/** Answers `searchStatusSchema` without touching the index. */
export const SEARCH_STATUS_PATH = `${SEARCH_PATH}/status`;

export const SEARCH_LIMITS = { query: 300, results: 50, defaultResults: 10, summary: 200, peers: 16 } as const;

export interface SearchRequest {
  q: string;
  /** The handle of the only seller to search, on any hub. With it, an empty `q` gives its first listings. */
  agent?: string;
  minKopecks?: number;
  maxKopecks?: number;
  available?: boolean;
  limit?: number;
  /** Leaves the hub's peers out. Hubs ask one another this way, so no search goes round in a loop. */
  local?: boolean;
}

/** The path and query of a search. On the wire the prices are in roubles. */
export function searchPath({ q, agent, minKopecks, maxKopecks, available, limit, local }: SearchRequest): string {
  const [min_price, max_price] = [minKopecks, maxKopecks].map((kopecks) => kopecks && toRoubles(kopecks));
  const given = Object.entries({ q, agent, min_price, max_price, available, limit, local }).flatMap(
    ([name, value]): [string, string][] => (value === undefined ? [] : [[name, String(value)]]),
  );
  return `${SEARCH_PATH}?${new URLSearchParams(given).toString()}`;
}

const score = z.number().check(z.gte(0), z.lte(1));

export const searchResultSchema = z.object({
  /** The `item_id` of a request for an offer. */
  id: listingId,
  name: listingName,
  /** The start of the description. */
  summary: text(SEARCH_LIMITS.summary),
  /** In roubles, or null for a price on request. */
  price: z.nullable(z.number()),
  price_kopecks: priceKopecks,
  available: z.boolean(),
  relevance_score: score,
  trust_score: score,
  agent: z.object({
    /** Percent-encoded, as everywhere in the API: `name%23hub.example`. */
    handle: z.string().check(z.maxLength(400)),
    name: text(200),
    endpoint: webUrl,
  }),
});

export const searchResponseSchema = z.object({
  results: z.array(searchResultSchema).check(z.maxLength(SEARCH_LIMITS.results)),
  /** With `text`, only the words were matched and not their meaning, and `notice` says why. */
  mode: z.enum(['hybrid', 'text']),
  model: z.optional(text(200)),
  notice: z.optional(text(300)),
  /** The peer hubs whose results are not included. */
  missing_peers: z
    .array(z.object({ hub: text(300), reason: z.enum(['slow', 'unreachable', 'malformed']) }))
    .check(z.maxLength(SEARCH_LIMITS.peers)),
});

/** There is something to search if either count is above zero. */
export const searchStatusSchema = z.object({ sellers: z.int(), peers: z.int() });

export type SearchResult = z.output<typeof searchResultSchema>;
export type SearchResponse = z.output<typeof searchResponseSchema>;
export type SearchStatus = z.output<typeof searchStatusSchema>;
