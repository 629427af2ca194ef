import { lchown, mkdir, readdir, readFile, rename, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { withdrawStatusLists } from '../../hub/directory/status-shelf.ts';
import { flushFolder } from '../../hub/storage/folder-blobs.ts';
import { openSqliteStorage } from '../../hub/storage/sqlite.ts';
import { CommandFailure } from '../failure.ts';
import { CHECKSUMS, copyPrivately } from './copying.ts';
import { LOCK_FILE, lockDataFolder } from './lock.ts';
import { DATABASE } from './open.ts';

const DRAFT = 'restoring';
const LINE = /^([\da-f]{64}) {2}(hub\.db|blobs\/\d+-[^/\\]+\/\d+)$/;

const damaged = (backup: string, what: string) =>
  new CommandFailure('backup-damaged', `${backup} is not a whole backup: ${what}. Nothing was restored.`);

async function listedIn(backup: string): Promise<{ sum: string; path: string }[]> {
  const text = await readFile(join(backup, CHECKSUMS), 'utf8').catch((error: NodeJS.ErrnoException) => {
    throw error.code === 'ENOENT' || error.code === 'ENOTDIR' ? damaged(backup, `it has no ${CHECKSUMS}`) : error;
  });
  const lines = text.trim().split(/\r?\n/);
  const isWhole = lines.pop() === '# end';
  const listed = lines.map((line) => LINE.exec(line) ?? []).map(([, sum = '', path = '']) => ({ sum, path }));
  if (isWhole && listed[0]?.path === DATABASE && listed.every(({ path }) => path)) return listed;
  throw damaged(backup, `${CHECKSUMS} is damaged`);
}

/** Root may restore for a hub that runs as another user. */
async function giveToOwnerOf(data: string, paths: string[]): Promise<void> {
  if (process.getuid?.() !== 0) return;
  const { uid, gid } = await stat(data);
  for (const path of paths) await lchown(join(data, path), uid, gid);
}

/** Checks every byte before any takes its place, and never writes over a hub's data. */
export async function restore(backup: string, data: string): Promise<void> {
  const listed = await listedIn(backup);
  const unlock = lockDataFolder(data);
  const draft = join(data, DRAFT);
  try {
    if ((await readdir(data)).some((name) => name.startsWith(DATABASE) || name === 'blobs')) {
      throw new CommandFailure('file-exists', `${data} holds a hub's data. Move it away, or choose another --data.`);
    }
    await rm(draft, { recursive: true, force: true });
    await mkdir(join(draft, 'blobs'), { recursive: true, mode: 0o700 });
    for (const { sum, path } of listed) {
      await stat(join(backup, path)).catch(() => Promise.reject(damaged(backup, `${path} is missing`)));
      if ((await copyPrivately(join(backup, path), join(draft, path))) !== sum) {
        throw damaged(backup, `${path} has changed`);
      }
    }
    const storage = openSqliteStorage(draft, Date.now);
    await withdrawStatusLists(storage.records, Date.now()).finally(() => storage.close());
    const restored = (await readdir(draft, { recursive: true })).map((path) => join(DRAFT, path));
    await giveToOwnerOf(data, [LOCK_FILE, ...restored]);
    for (const name of ['blobs', DATABASE]) await rename(join(draft, name), join(data, name));
    await flushFolder(data);
  } finally {
    await rm(draft, { recursive: true, force: true });
    unlock();
  }
}
