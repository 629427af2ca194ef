import { randomUUID } from 'node:crypto';
import { mkdirSync } from 'node:fs';
import { mkdir, open, readdir, readFile, rename, rm, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { StorageFull, type BlobRef, type Blobs, type Storage } from './storage.ts';

/** Gives `fallback` where the blob or the part does not exist. */
const orElse =
  <T>(fallback: T) =>
  (error: NodeJS.ErrnoException): T => {
    if (error.code === 'ENOENT') return fallback;
    throw error.code === 'ENOSPC' || error.code === 'EDQUOT' ? new StorageFull() : error;
  };

export async function flushFolder(path: string): Promise<void> {
  // Windows cannot flush a folder, and journals a rename anyway.
  if (process.platform === 'win32') return;
  const folder = await open(path);
  await folder.sync().finally(() => folder.close());
}

const removeFolder = (path: string) => rm(path, { recursive: true, force: true, maxRetries: 5 });

async function bytesIn(folder: string): Promise<number> {
  const names = await readdir(folder).catch(orElse([]));
  const parts = await Promise.all(names.map((name) => stat(join(folder, name)).catch(orElse({ size: 0 }))));
  return parts.reduce((sum, { size }) => sum + size, 0);
}

type FolderBlobs = Blobs & Pick<Storage, 'sweep' | 'usedBytes'>;

/** A folder for each blob, named after its expiry, with a file for each part. */
export function openFolderBlobs(root: string, now: () => number): FolderBlobs {
  mkdirSync(root, { recursive: true, mode: 0o700 });
  const folderOf = ({ id, expiresAt }: BlobRef): string => join(root, `${expiresAt}-${encodeURIComponent(id)}`);
  /** A folder is measured again only after it has changed. */
  const sizes = new Map<string, Promise<number>>();

  async function usedBytes(): Promise<number> {
    let used = 0;
    for (const name of await readdir(root)) {
      const folder = join(root, name);
      const size = sizes.get(folder) ?? bytesIn(folder).catch(() => (sizes.delete(folder), 0));
      sizes.set(folder, size);
      used += await size;
    }
    return used;
  }

  const remove = (folder: string) => removeFolder(folder).finally(() => sizes.delete(folder));

  async function create(blob: BlobRef): Promise<void> {
    await mkdir(folderOf(blob), { recursive: true });
    await flushFolder(root);
  }

  /** Under another name first, so that a crash leaves no half of a part. */
  async function write(folder: string, index: number, bytes: Uint8Array): Promise<boolean> {
    const draft = join(folder, `draft-${randomUUID()}`);
    try {
      await writeFile(draft, bytes, { flush: true });
      await rename(draft, join(folder, String(index)));
    } catch (error) {
      await rm(draft, { force: true });
      throw error;
    }
    sizes.delete(folder);
    await flushFolder(folder);
    return true;
  }

  return {
    create: (blob) => create(blob).catch(orElse(undefined)),
    put: (blob, index, bytes) => write(folderOf(blob), index, bytes).catch(orElse(false)),
    get: async (blob, index) =>
      blob.expiresAt > now() ? readFile(join(folderOf(blob), String(index))).catch(orElse(undefined)) : undefined,
    parts: async (blob) => (await readdir(folderOf(blob)).catch(orElse([]))).map(Number).filter(Number.isInteger),
    remove: (blob) => remove(folderOf(blob)),
    usedBytes,
    async sweep() {
      for (const name of await readdir(root)) if (Number.parseInt(name) <= now()) await remove(join(root, name));
    },
  };
}
