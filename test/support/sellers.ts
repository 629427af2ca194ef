import { createHash } from 'node:crypto';
import * as z from 'zod/mini';
import { addressOf, addressUrl } from '../../src/protocol/address.ts';
import type { Json } from '../../src/protocol/data-integrity.ts';
import { newAddressKeys } from '../../src/protocol/keys.ts';
import { publishPage } from '../../src/protocol/public/directory-client.ts';
import { handleAt } from '../../src/protocol/public/handle.ts';
import type { Listing } from '../../src/protocol/public/listing.ts';
import { searchPath, searchResponseSchema, type SearchRequest } from '../../src/protocol/public/search.ts';
import { publishListings } from '../../src/shop/listings/publish.ts';

export const keysOf = (name: string) =>
  newAddressKeys(() => Uint8Array.from(createHash('sha256').update(name).digest()));

/** The hub's settings that let these sellers claim their handles. */
export const handlesFor = (...names: string[]) => ({
  handles: Object.fromEntries(names.map((name) => [name, { key: keysOf(name).signing.did }])),
});

export const listing = (name: string, more: Partial<Listing> = {}): Listing => ({
  id: name.slice(0, 64).trim(),
  name,
  description: '',
  priceKopecks: 100_000,
  available: true,
  details: {},
  photos: [],
  ...more,
});

/** Claims a handle, and resolves to a function that publishes its listings, through any node of the hub. */
export async function claimSeller(
  hubUrl: string,
  name: string,
  { now = Date.now, keys = keysOf(name), credentials = [] as Json[] } = {},
) {
  const relay = addressUrl(hubUrl, addressOf(keys.signing.did));
  await publishPage(fetch, { handle: handleAt(hubUrl, name), keys, name: `Shop ${name}`, relay, credentials }, now());
  return (listings: Listing[], node = hubUrl) =>
    publishListings({ hubUrl: node, name, key: keys.signing, listings, now: now() });
}

export async function searchAt(hubUrl: string, q: string, more: Partial<SearchRequest> = {}) {
  const response = await fetch(hubUrl + searchPath({ q, ...more }));
  if (!response.ok) throw new Error(`the search gave ${response.status}: ${await response.text()}`);
  return z.parse(searchResponseSchema, await response.json());
}

export const namesAt = async (...search: Parameters<typeof searchAt>): Promise<string[]> =>
  (await searchAt(...search)).results.map(({ name }) => name);
