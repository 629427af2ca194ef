import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { CommandFailure } from '../failure.ts';
import { openDiskLock } from '../profile/lock.ts';

export const LOCK_FILE = 'hub.lock';

/** Two hubs on one folder would each miss the other's mail. Returns the function that frees it, as dying also does. */
export function lockDataFolder(folder: string): () => void {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const { tryToTake, close } = openDiskLock(join(folder, LOCK_FILE));
  if (tryToTake()) return close;
  close();
  throw new CommandFailure(
    'data-in-use',
    `A hub is running on ${folder}. Stop it, or choose another folder with --data.`,
  );
}
