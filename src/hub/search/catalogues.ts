import { randomUUID } from 'node:crypto';
import { HubRefusal } from '../../protocol/device-api.ts';
import { CATALOGUE_LIFETIME } from '../../protocol/public/listing.ts';
import { update, type BlobRef, type Storage } from '../storage/storage.ts';
import type { Part } from './upload.ts';

/** One record names every catalogue, so that one write both swaps a catalogue and checks the hub's totals. */
const KEY = 'search.catalogues';

/** Every node holds all of them in memory. */
export const HUB_TOTALS = { sellers: 2000, listings: 250_000, megabytes: 256 } as const;

export interface Catalogue {
  seller: string;
  /** The key that published it. Whoever holds the name next does not inherit it. */
  signingKey: string;
  blob: BlobRef;
  parts: number;
  listings: number;
  bytes: number;
}

function requireRoom(all: Catalogue[]): void {
  const totals = {
    sellers: all.length,
    listings: all.reduce((total, { listings }) => total + listings, 0),
    megabytes: all.reduce((total, { bytes }) => total + bytes, 0) / 1024 ** 2,
  };
  for (const what of ['sellers', 'listings', 'megabytes'] as const) {
    if (totals[what] <= HUB_TOTALS[what]) continue;
    throw new HubRefusal(
      'too-many-listings',
      `The hub holds at most ${HUB_TOTALS[what]} ${what} in all its catalogues.`,
    );
  }
}

export type Catalogues = ReturnType<typeof createCatalogues>;

/** `sellers` are the names that the operator still gives out. */
export function createCatalogues({ records, blobs, signals }: Storage, sellers: string[], now: () => number) {
  const allowed = new Set(sellers);
  const unexpired = (all: Catalogue[] = []): Catalogue[] => all.filter(({ blob }) => blob.expiresAt > now());

  async function write(catalogue: Catalogue, parts: AsyncIterable<Part>): Promise<void> {
    await blobs.create(catalogue.blob);
    for await (const { bytes, count } of parts) {
      if (!(await blobs.put(catalogue.blob, catalogue.parts++, bytes))) throw new Error('a new catalogue has vanished');
      catalogue.listings += count;
      catalogue.bytes += bytes.length;
    }
  }

  return {
    async all(): Promise<Catalogue[]> {
      return unexpired((await records.get<Catalogue[]>(KEY))?.value).filter(({ seller }) => allowed.has(seller));
    },

    part: ({ blob }: Catalogue, index: number) => blobs.get(blob, index),

    watch: (listener: () => void) => signals.watch(KEY, listener),

    /** Nobody sees the new listings until all are stored. Resolves to their number. */
    async replace(seller: string, signingKey: string, parts: AsyncIterable<Part>): Promise<number> {
      const blob = { id: `listings-${randomUUID()}`, expiresAt: now() + CATALOGUE_LIFETIME };
      const catalogue = { seller, signingKey, blob, parts: 0, listings: 0, bytes: 0 };
      await write(catalogue, parts).catch(async (error: unknown) => {
        await blobs.remove(blob);
        throw error;
      });
      const before = await update<Catalogue[]>(records, KEY, (all) => {
        const others = unexpired(all).filter((other) => other.seller !== seller);
        const value = catalogue.listings > 0 ? [...others, catalogue] : others;
        requireRoom(value.filter((kept) => allowed.has(kept.seller)));
        return { value };
      }).catch(async (error: unknown) => {
        // After any other failure the write may have gone through, so the blob is left to expire.
        if (error instanceof HubRefusal) await blobs.remove(blob);
        throw error;
      });
      signals.send(KEY);
      const old = before?.find((other) => other.seller === seller);
      if (old && old.blob.id !== blob.id) await blobs.remove(old.blob);
      if (catalogue.listings === 0) await blobs.remove(blob);
      return catalogue.listings;
    },
  };
}
