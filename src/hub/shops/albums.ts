import { createHash, randomBytes } from 'node:crypto';
import { toBase32 } from '../../protocol/bytes.ts';
import { HubRefusal } from '../../protocol/device-api.ts';
import { PHOTO_LIMITS, photoTypeOf } from '../../protocol/public/photos.ts';
import { DAY } from '../../time/units.ts';
import { update, type BlobRef, type Storage } from '../storage/storage.ts';

const LIFETIME = 90 * DAY;
/** A running shop lists its photos daily, and is asked for one again this long before it would expire. */
const RENEWAL = 30 * DAY;
const PART_BYTES = 256 * 1024;

/** By the SHA-256 of each photo. */
type Album = Record<string, BlobRef & { size: number }>;

export type Albums = ReturnType<typeof createAlbums>;

/** The photos that this hub's public agents have left with it. */
export function createAlbums({ records, blobs }: Storage, now: () => number) {
  const keyOf = (name: string): string => `album.${name}`;

  async function change(name: string, next: (album: Album) => Album): Promise<Album> {
    let after: Album = {};
    const before = await update<Album>(records, keyOf(name), (album = {}) => {
      after = next(album);
      return { value: after, expiresAt: now() + LIFETIME };
    });
    for (const [hash, blob] of Object.entries(before ?? {})) if (after[hash]?.id !== blob.id) await blobs.remove(blob);
    return after;
  }

  return {
    /** Deletes every other photo, and resolves to those of these that must be uploaded. */
    async keepOnly(name: string, hashes: string[]): Promise<string[]> {
      const wanted = new Set(hashes);
      const kept = await change(name, (album) =>
        Object.fromEntries(Object.entries(album).filter(([hash]) => wanted.has(hash))),
      );
      return [...wanted].filter((hash) => (kept[hash]?.expiresAt ?? 0) < now() + RENEWAL);
    },

    async add(name: string, hash: string, bytes: Uint8Array): Promise<void> {
      if (!photoTypeOf(bytes) || createHash('sha256').update(bytes).digest('hex') !== hash) {
        throw new HubRefusal('bad-request', 'The body is not a JPEG, PNG or WebP with this SHA-256.');
      }
      const blob = { id: toBase32(randomBytes(16)), expiresAt: now() + LIFETIME, size: bytes.length };
      await blobs.create(blob);
      try {
        for (let part = 0; part * PART_BYTES < bytes.length; part++) {
          await blobs.put(blob, part, bytes.subarray(part * PART_BYTES, (part + 1) * PART_BYTES));
        }
        await change(name, (album) => {
          const sizes = Object.values({ ...album, [hash]: blob }).map(({ size }) => size);
          if (
            sizes.length > PHOTO_LIMITS.perAgent ||
            sizes.reduce((sum, size) => sum + size) > PHOTO_LIMITS.bytesPerAgent
          ) {
            throw new HubRefusal('bad-request', 'This agent has no room for more photos.');
          }
          return { ...album, [hash]: blob };
        });
      } catch (error) {
        await blobs.remove(blob);
        throw error;
      }
    },

    async read(name: string, hash: string): Promise<Buffer | undefined> {
      const blob = (await records.get<Album>(keyOf(name)))?.value[hash];
      if (!blob) return undefined;
      const count = Math.ceil(blob.size / PART_BYTES);
      const parts = await Promise.all(Array.from({ length: count }, (_, part) => blobs.get(blob, part)));
      return parts.every((part) => part !== undefined) ? Buffer.concat(parts) : undefined;
    },
  };
}
