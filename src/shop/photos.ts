import { createHash } from 'node:crypto';
import { readFile, stat } from 'node:fs/promises';
import { relative, resolve, sep } from 'node:path';
import * as z from 'zod/mini';
import { publicFolderUrl } from '../protocol/public/directory-api.ts';
import type { Handle } from '../protocol/public/handle.ts';
import type { Listing } from '../protocol/public/listing.ts';
import { PHOTO_LIMITS, photoTypeOf } from '../protocol/public/photos.ts';
import { webUrl } from '../protocol/ru-profile.ts';
import { isEnoughToShow, ListingsError, quoted, RowProblem } from './listings/problems.ts';

const MEGABYTE = 1024 ** 2;

async function measure(path: string, folder: string): Promise<{ hash: string; size: number }> {
  // A listings file may come from a supplier, and must not be able to publish any picture on this computer.
  if (relative(folder, path).split(sep)[0] === '..') throw new RowProblem('is outside the folder of the listings');
  const found = await stat(path).catch(() => undefined);
  if (!found?.isFile()) throw new RowProblem('is neither a file nor a web address');
  if (found.size > PHOTO_LIMITS.bytes) throw new RowProblem(`is over ${PHOTO_LIMITS.bytes / MEGABYTE} MB`);
  const bytes = await readFile(path);
  if (!photoTypeOf(bytes)) throw new RowProblem('is not a JPEG, PNG or WebP');
  return { hash: createHash('sha256').update(bytes).digest('hex'), size: bytes.length };
}

/** Gives each photo that is a file the address that it will have at the hub. `files` are their paths, by SHA-256. */
export async function placePhotos(given: Listing[], folder: string, handle: Handle) {
  const hashes = new Map<string, string>();
  const problems: string[] = [];
  let total = 0;

  async function addressOf(photo: string): Promise<string> {
    if (z.safeParse(webUrl, photo).success) return photo;
    const path = resolve(folder, photo.replaceAll('\\', '/'));
    if (!hashes.has(path)) {
      const { hash, size } = await measure(path, folder);
      hashes.set(path, hash);
      total += size;
    }
    if (hashes.size > PHOTO_LIMITS.perAgent || total > PHOTO_LIMITS.bytesPerAgent) {
      const limit = `${PHOTO_LIMITS.perAgent} photos and ${PHOTO_LIMITS.bytesPerAgent / MEGABYTE} MB`;
      throw new ListingsError(`A hub keeps at most ${limit}. Give the rest as web addresses.`);
    }
    return `${publicFolderUrl(handle)}photos/${hashes.get(path)}`;
  }

  const listings: Listing[] = [];
  for (const listing of given) {
    const photos: string[] = [];
    for (const photo of listing.photos) {
      try {
        photos.push(await addressOf(photo));
      } catch (error) {
        if (!(error instanceof RowProblem)) throw error;
        problems.push(`Item ${quoted(listing.id)}: the photo ${quoted(photo)} ${error.message}.`);
      }
    }
    if (isEnoughToShow(problems)) break;
    listings.push({ ...listing, photos });
  }
  if (problems.length > 0) throw new ListingsError(...problems);
  return { listings, files: new Map([...hashes].map(([path, hash]) => [hash, path])) };
}
