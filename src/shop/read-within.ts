import { open } from 'node:fs/promises';

const CAUSES: Record<string, [UnreadableFile['code'], string]> = {
  ENOENT: ['no-such-file', 'No such file.'],
  ENOTDIR: ['no-such-file', 'No such file.'],
  EISDIR: ['not-a-file', 'This is a folder, not a file.'],
  EACCES: ['cannot-read-file', 'The file cannot be read: permission denied.'],
};

export class UnreadableFile extends Error {
  readonly code: 'no-such-file' | 'not-a-file' | 'cannot-read-file';

  constructor(path: string, { code = '', message }: NodeJS.ErrnoException) {
    const [ours, why] = CAUSES[code] ?? ['cannot-read-file', `The file cannot be read (${code || message}).`];
    super(`${path}: ${why}`);
    this.code = ours;
  }
}

async function read(path: string, limit: number): Promise<Uint8Array | undefined> {
  const file = await open(path);
  try {
    const stats = await file.stat();
    if (stats.size > limit) return undefined;
    // A pipe has no size to check beforehand, so reading stops one byte past the limit.
    const bytes = new Uint8Array((stats.isFile() ? stats.size : limit) + 1);
    for (let length = 0; length <= limit;) {
      const { bytesRead } = await file.read(bytes, length, bytes.length - length);
      if (bytesRead === 0) return bytes.subarray(0, length);
      length += bytesRead;
    }
    return undefined;
  } finally {
    await file.close();
  }
}

/** The bytes of a file or a pipe, or undefined if there are more than `limit`. Rejects with an `UnreadableFile`. */
export const readWithin = (path: string, limit: number): Promise<Uint8Array | undefined> =>
  read(path, limit).catch((error: Error) => Promise.reject(new UnreadableFile(path, error)));
