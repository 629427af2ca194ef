import { createHash, randomBytes } from 'node:crypto';
import { appendFileSync, createReadStream } from 'node:fs';
import { join } from 'node:path';
import { MB } from '../../e2e/support/files.ts';
import { scratchFolder } from '../../test/support/processes.ts';

export const SIZE = Number(process.env.FILE_MB ?? 1024) * MB;

export function randomFile(size: number): string {
  const path = join(scratchFolder(), 'large.bin');
  for (let written = 0; written < size; written += MB) appendFileSync(path, randomBytes(MB));
  return path;
}

export async function sha256Of(path: string): Promise<string> {
  const hash = createHash('sha256');
  for await (const part of createReadStream(path)) hash.update(part as Buffer);
  return hash.digest('hex');
}
