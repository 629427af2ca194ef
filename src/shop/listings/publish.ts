import { HubRefusal } from '../../protocol/device-api.ts';
import { refusalIn } from '../../protocol/device-http.ts';
import type { KeyPair } from '../../protocol/keys.ts';
import { cataloguePath, type Listing } from '../../protocol/public/listing.ts';
import { MINUTE } from '../../time/units.ts';
import { signedFetch } from '../signed-fetch.ts';

const TIMEOUT = 10 * MINUTE;

interface Publication {
  hubUrl: string;
  /** The handle's name, which `key` must hold. */
  name: string;
  key: KeyPair;
  listings: Listing[];
  now: number;
}

/** Replaces the whole catalogue, or rejects and leaves the old one. An empty list withdraws it. */
export async function publishListings({ hubUrl, name, key, listings, now }: Publication): Promise<void> {
  const response = await signedFetch(
    key,
    () => now,
    TIMEOUT,
  )(hubUrl + cataloguePath(name), {
    method: 'PUT',
    headers: { 'content-type': 'application/x-ndjson' },
    body: listings.map((listing) => `${JSON.stringify(listing)}\n`).join(''),
  });
  const body = new Uint8Array(await response.arrayBuffer());
  if (response.status < 300) return;
  throw refusalIn(body) ?? new HubRefusal('hub-failed', `The listings were answered with HTTP ${response.status}.`);
}
