import { readFile } from 'node:fs/promises';
import * as z from 'zod/mini';
import { agentPath, entrySchema } from '../protocol/public/directory-api.ts';
import { callDirectory, publishPage } from '../protocol/public/directory-client.ts';
import type { PageDraft } from '../protocol/public/directory-page.ts';
import { hubUrlOf } from '../protocol/public/handle.ts';
import { albumPath, albumSchema } from '../protocol/public/photos.ts';
import { MINUTE } from '../time/units.ts';
import { publishListings } from './listings/publish.ts';
import { signedFetch } from './signed-fetch.ts';
import type { Stock } from './stock.ts';

const TIMEOUT = 2 * MINUTE;

export type Publisher = ReturnType<typeof createPublisher>;

/** Leaves the shop's page, photos and listings at its hub. */
export function createPublisher(page: PageDraft & { claimCode?: string }, now: () => number) {
  const { handle, keys } = page;
  const hubUrl = hubUrlOf(handle);
  const time = (): number => Math.round(now());
  let version: number | undefined;
  const signed = signedFetch(keys.signing, time, TIMEOUT);

  async function publishPhotos(files: Stock['photos']): Promise<void> {
    const album = hubUrl + albumPath(handle.name);
    const missing = await callDirectory(signed, album, albumSchema, 'PUT', { photos: [...files.keys()] });
    for (const [hash, path] of files) {
      if (!missing.photos.includes(hash)) continue;
      const body = new Uint8Array(await readFile(path));
      await callDirectory((url, request) => signed(url, { ...request, body }), `${album}/${hash}`, z.unknown(), 'PUT');
    }
  }

  return {
    async publish({ credentials, photos, listings }: Stock): Promise<void> {
      const at = time();
      await publishPage(signed, { ...page, credentials }, at);
      await publishPhotos(photos);
      await publishListings({ hubUrl, name: handle.name, key: keys.signing, listings, now: time() });
      version = at;
    },

    /** False once the hub has lost its disk, or has been put back to a backup. */
    async isCurrent(): Promise<boolean> {
      const entry = await callDirectory(signed, hubUrl + agentPath(handle.name), entrySchema).catch(() => undefined);
      return !!entry && entry.page.document.version === version;
    },
  };
}
