import { copyFile, link, rename, rm, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Agent } from '../agent/agent.ts';
import { isMoving } from '../agent/files/states.ts';
import type { FileView } from '../agent/files/views.ts';
import { Refusal, REFUSALS } from '../agent/refusal.ts';
import { SECOND } from '../time/units.ts';
import { CommandFailure } from './failure.ts';
import { warn } from './output.ts';
import { blobPath, nameFullDisk } from './profile/blobs.ts';
import type { Session } from './profile/session.ts';
import { fileExists, requireWritableFolder } from './save-file.ts';
import { spellSize } from './wording.ts';

/** Long enough for a hub to restart. */
export const PATIENCE = 30 * SECOND;

export async function requireFile(agent: Agent, id: string): Promise<FileView> {
  const file = await agent.file(id);
  if (!file) throw new Refusal('file-unknown');
  return file;
}

/** Resolves when the transfer is done or has lost its connection, and fails if it ended in any other way. */
export async function finishTransfer({ agent, exchange }: Session, id: string): Promise<FileView> {
  const patience = (await exchange()) ? PATIENCE : 0;
  const tell = ({ done, size }: FileView) => warn(`${spellSize(done)} of ${spellSize(size)}`);
  const progress = setInterval(() => void requireFile(agent, id).then(tell, () => undefined), 2 * SECOND);
  let file: FileView;
  try {
    for (;;) {
      await agent.runTransfers({ id, patience });
      file = await requireFile(agent, id);
      if (!isMoving(file) || file.problem) break;
      // Another process, such as `parley run`, has it.
      await sleep(200);
    }
  } finally {
    clearInterval(progress);
  }
  if (isMoving(file) || (!file.problem && file.state !== 'cancelled')) return file;
  // The other side should hear of it, though the command fails.
  await exchange();
  throw new Refusal(file.problem ?? 'file-closed');
}

/** The path to save under. A folder takes the file's own name, which never replaces another file. */
export async function destination(out: string, name: string): Promise<string> {
  const statOf = (path: string) => stat(path).catch(() => undefined);
  const isFolder = (await statOf(out))?.isDirectory();
  const path = isFolder ? join(out, name) : out;
  const existing = await statOf(path);
  if (existing && (isFolder || !existing.isFile())) throw fileExists(path);
  await requireWritableFolder(path);
  return path;
}

/** Moves a received file out of the profile. It appears at `path` whole, or not at all. */
export async function moveOut(agent: Agent, profile: string, file: FileView, path: string): Promise<void> {
  if (isMoving(file)) {
    const problem = file.problem ?? 'hub-unreachable';
    throw new CommandFailure(problem, `${REFUSALS[problem]} Go on with "parley files save ${file.id} FILE".`);
  }
  if (!file.canOpen) throw new CommandFailure('file-not-here', 'That file is not on this device.');
  const [blob, draft] = [blobPath(profile, file.id), join(dirname(path), `.parley-${file.id}`)];
  try {
    await link(blob, draft).catch(() => copyFile(blob, draft).catch(nameFullDisk));
    await rename(draft, path);
  } finally {
    await rm(draft, { force: true });
  }
  await agent.discardFile(file.id);
}
