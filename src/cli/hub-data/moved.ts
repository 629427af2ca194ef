import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { flushFolder } from '../../hub/storage/folder-blobs.ts';
import { CommandFailure } from '../failure.ts';

const markerIn = (folder: string): string => join(folder, 'moved-to-cluster');

export const hasMoved = (folder: string): boolean => existsSync(markerIn(folder));

export async function markMoved(folder: string): Promise<void> {
  await writeFile(markerIn(folder), 'This data has moved to a NATS cluster, which has the newer copy.\n', {
    flush: true,
  });
  await flushFolder(folder);
}

/** A hub on the old copy would take mail that the cluster never sees. */
export function refuseMoved(folder: string): void {
  if (!hasMoved(folder)) return;
  throw new CommandFailure(
    'data-moved',
    `The data in ${folder} has moved to a cluster. Start with --nats, or delete ${markerIn(folder)} to go back to this older copy.`,
  );
}
