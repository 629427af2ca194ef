import { CommandFailure, misuse } from '../failure.ts';
import { readSettings } from '../hub-config/read.ts';
import { backUp } from '../hub-data/backup.ts';
import { keptJoinLink, showJoinLink } from '../hub-data/join-link.ts';
import { refuseMoved } from '../hub-data/moved.ts';
import { visitStorage } from '../hub-data/open.ts';
import { restore as restoreInto } from '../hub-data/restore.ts';
import type { Report } from '../output.ts';

type Flags = Record<string, unknown>;

export async function joinLink(flags: Flags): Promise<Report> {
  const storage = await visitStorage(await readSettings(flags));
  const link = await keptJoinLink(storage.records).finally(() => storage.close());
  if (!link) throw new CommandFailure('no-hub-data', 'This hub has not started yet, so it has no join link.');
  return { json: { link }, ...(await showJoinLink(link)) };
}

async function dataFolderIn(flags: Flags): Promise<string> {
  const { data, nats } = await readSettings(flags);
  if (nats) throw misuse("A cluster's data is in NATS, and is backed up there. See docs/cluster.md.");
  refuseMoved(data);
  return data;
}

export async function backup(folder: string, flags: Flags): Promise<Report> {
  const data = await dataFolderIn(flags);
  const files = await backUp(data, folder);
  return { json: { folder, files }, lines: [`Saved to ${folder}. It holds the hub's keys, so keep it private.`] };
}

export async function restore(folder: string, flags: Flags): Promise<Report> {
  const data = await dataFolderIn(flags);
  await restoreInto(folder, data);
  const lines = [
    `Restored to ${data}. Start the hub at the same public address as before.`,
    'If issuers keep status lists on this hub, each must then run "parley issuer publish". Until it does, its credentials earn nothing.',
  ];
  return { json: { data }, lines };
}
