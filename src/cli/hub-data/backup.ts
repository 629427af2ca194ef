import { chmod, mkdir, readdir, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { flushFolder } from '../../hub/storage/folder-blobs.ts';
import { peekAt } from '../../hub/storage/sqlite-format.ts';
import { CommandFailure } from '../failure.ts';
import { CHECKSUMS, copyPrivately, flush, sha256Of } from './copying.ts';
import { DATABASE, requireHubData } from './open.ts';

const checksumLine = (sum: string, path: string): string => `${sum}  ${path}\n`;

/** A file that the hub deletes meanwhile was received or withdrawn, and is left out whole. */
async function copyBlob(data: string, backup: string, blob: string): Promise<string[]> {
  const lines: string[] = [];
  try {
    for (const part of (await readdir(join(data, blob))).filter((name) => /^\d+$/.test(name))) {
      const path = `${blob}/${part}`;
      lines.push(checksumLine(await copyPrivately(join(data, path), join(backup, path)), path));
    }
  } catch (error) {
    const { code, path } = error as NodeJS.ErrnoException;
    if (code !== 'ENOENT' || !path?.startsWith(join(data, blob))) throw error;
    await rm(join(backup, blob), { recursive: true, force: true, maxRetries: 5 });
    return [];
  }
  if (lines.length > 0) await flushFolder(join(backup, blob));
  return lines;
}

/** The database goes first: a file is offered only once it is stored, so every offer in the copy finds its bytes. */
async function fill(data: string, backup: string): Promise<number> {
  const database = join(backup, DATABASE);
  // One read transaction, which holds up no writer and copies no deleted page.
  peekAt(join(data, DATABASE), (db) => db.prepare('VACUUM INTO ?').run(database));
  await chmod(database, 0o600);
  await flush(database);
  await mkdir(join(backup, 'blobs'), { mode: 0o700 });
  const blobs: string[][] = [];
  for (const name of await readdir(join(data, 'blobs'))) blobs.push(await copyBlob(data, backup, `blobs/${name}`));
  await flushFolder(join(backup, 'blobs'));
  const lines = [checksumLine(await sha256Of(database), DATABASE), ...blobs.flat()];
  await writeFile(join(backup, CHECKSUMS), `${lines.join('')}# end\n`, { flush: true, mode: 0o600 });
  await flushFolder(backup);
  return blobs.filter((parts) => parts.length > 0).length;
}

/** Copies a hub, running or not, to a new folder. Resolves to the number of waiting files. */
export async function backUp(data: string, backup: string): Promise<number> {
  requireHubData(data);
  await mkdir(dirname(backup), { recursive: true });
  await mkdir(backup, { mode: 0o700 }).catch((error: NodeJS.ErrnoException) => {
    throw error.code === 'EEXIST' ? new CommandFailure('file-exists', `${backup} exists. Name a new folder.`) : error;
  });
  return fill(data, backup).catch(async (error: unknown) => {
    await rm(backup, { recursive: true, force: true });
    throw error;
  });
}
