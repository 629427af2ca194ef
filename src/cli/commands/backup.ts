import { open, rename, rm } from 'node:fs/promises';
import { decryptBackup, encryptBackup } from '../../agent/backup/file.ts';
import { MAX_BACKUP_BYTES, summaryOf, type BackupSummary } from '../../agent/backup/summary.ts';
import { Refusal } from '../../agent/refusal.ts';
import { readWithin } from '../../shop/read-within.ts';
import { formatTime } from '../../time/rfc3339.ts';
import { misuse } from '../failure.ts';
import { warn, type Report } from '../output.ts';
import { TELL_YOURSELF } from '../peer-wording.ts';
import { hasProfile } from '../profile/ports.ts';
import { requireProfileFolder, startProfile, usingAgent, type ProfileOptions } from '../profile/session.ts';
import { canAsk, confirm, readPassphrase } from '../prompts.ts';
import { cannotWrite } from '../save-file.ts';
import { joined, spellScopes, spellTime } from '../wording.ts';

/** An earlier backup of the same name stays whole until this one is. */
async function writeWhole(file: string, bytes: Uint8Array): Promise<void> {
  const partial = `${file}.${process.pid}.partial`;
  try {
    const handle = await open(partial, 'wx', 0o600);
    await handle
      .writeFile(bytes)
      .then(() => handle.sync())
      .finally(() => handle.close());
    await rename(partial, file);
  } catch (error) {
    await rm(partial, { force: true }).catch(() => undefined);
    throw cannotWrite(file, error as Error);
  }
}

export const backup = (file: string, { profile }: ProfileOptions): Promise<Report> =>
  usingAgent(requireProfileFolder(profile), async (agent) => {
    const passphrase = await readPassphrase({ isNew: true });
    // Whatever a hub says, the person can take their keys away from it.
    await agent.sync().catch((error: Error) => warn(`${error.message} The backup has what is on this device.`));
    const contents = await agent.makeBackup();
    await writeWhole(file, await encryptBackup(contents, passphrase));
    await agent.noteBackedUp();
    const { people, createdAt } = summaryOf(contents);
    return {
      json: { file, createdAt: formatTime(createdAt), people: people.length },
      lines: [`Saved to ${file}. Links in it: ${people.length}. Nothing can open it without the passphrase.`],
    };
  });

async function readBackupFile(file: string): Promise<Uint8Array> {
  const bytes = await readWithin(file, MAX_BACKUP_BYTES);
  if (!bytes) throw new Refusal('backup-too-large');
  return bytes;
}

async function review({ people, createdAt }: BackupSummary, zone: string): Promise<string[]> {
  if (people.length === 0) return [];
  if (!canAsk()) {
    const names = people.map(({ name }) => name).join(', ');
    throw misuse(`This backup links you with ${names}. Add --yes to keep them all, or choose in a terminal.`);
  }
  warn(`This backup is from ${spellTime(createdAt, zone)}. A link that you do not keep is ended for good.`);
  const keep: string[] = [];
  for (const { id, name, allowed } of people)
    if (await confirm(`Keep ${name} (${spellScopes(allowed)})?`)) keep.push(id);
  return keep;
}

interface RestoreOptions extends ProfileOptions {
  hub: string;
  yes?: boolean;
  joinCode?: string;
}

export async function restore(file: string, { profile, hub, yes, joinCode }: RestoreOptions): Promise<Report> {
  if (hasProfile(profile) && (await usingAgent(profile, (agent) => agent.profile())))
    throw new Refusal('identity-exists');
  const contents = await decryptBackup(await readBackupFile(file), await readPassphrase({ isNew: false }));
  const summary = summaryOf(contents);
  const keep = yes ? summary.people.map(({ id }) => id) : await review(summary, contents.profile.zone);
  await startProfile(profile, hub, (agent) => agent.restore(contents, { hubUrl: hub, keep, admission: joinCode }));
  const all = await usingAgent(profile, (agent) => agent.people());
  const people = all
    .filter((person) => summary.people.some(({ id }) => id === person.id))
    .map(({ id, name, state, catchingUp, tellYourself }) => ({ id, name, state, catchingUp, tellYourself }));
  const lines = people.map(({ name, state, catchingUp, tellYourself }) =>
    joined(
      name,
      state,
      catchingUp && '(until their agent answers, no busy times are shared)',
      tellYourself && TELL_YOURSELF[tellYourself],
    ),
  );
  return { json: { name: summary.name, hub, people }, lines: [`${summary.name} is restored at ${hub}.`, ...lines] };
}
