import type { Blobs } from '../../agent/ports.ts';
import { Refusal } from '../../agent/refusal.ts';
import { StorageFailure } from '../storage-failure.ts';

// Each blob is a file in the origin private file system, so none of it has to stay in memory.

export async function blobFolder(): Promise<FileSystemDirectoryHandle> {
  try {
    return await (await navigator.storage.getDirectory()).getDirectoryHandle('files', { create: true });
  } catch (error) {
    // Private windows of Safari and Firefox have no such file system.
    throw new StorageFailure('storage-unavailable', error);
  }
}

function unlessMissing(error: unknown): undefined {
  const isMissing =
    error instanceof StorageFailure || (error instanceof DOMException && error.name === 'NotFoundError');
  if (!isMissing) throw error;
}

export const storedBlob = (id: string): Promise<Blob | undefined> =>
  blobFolder()
    .then(async (folder) => (await folder.getFileHandle(id)).getFile())
    .catch(unlessMissing);

const readPart = async (blob: Blob, offset: number, length: number) =>
  new Uint8Array(await blob.slice(offset, offset + length).arrayBuffer());

/** Only a dedicated worker can write in place, so the transfer worker brings its own `openWriter`. */
export const blobs: Blobs = {
  async openReader(id) {
    const blob = await storedBlob(id);
    return blob && { size: blob.size, read: (...part) => readPart(blob, ...part), close: async () => undefined };
  },
  openWriter: () => Promise.reject(new Refusal('unsupported')),
  remove: (id) =>
    blobFolder()
      .then((folder) => folder.removeEntry(id))
      .catch(unlessMissing),
};
