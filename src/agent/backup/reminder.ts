import { fingerprint } from '../gate.ts';
import { links, type Link } from '../links/link.ts';
import type { Step, View } from '../step.ts';
import { single } from '../store/table.ts';

/** What a restore would get wrong if it were out of date: who is linked, where they are, and what they may do. */
export function outlineOf(all: Link[]): string {
  const active = all.filter(({ state }) => state === 'active').toSorted((a, b) => (a.id < b.id ? -1 : 1));
  return fingerprint(active.map(({ id, mine, theirEpoch = 0 }) => [id, mine.scopes, mine.expires, theirEpoch]));
}

export const lastBackup = single<{ madeAt: number; outline: string } | undefined>('last-backup', undefined);

export async function noteBackedUp(step: Step): Promise<void> {
  step.put(lastBackup, { madeAt: step.now, outline: outlineOf(await step.list(links)) });
}

export async function backupState(view: View): Promise<{ madeAt?: number; linksChanged: boolean }> {
  const [last, all] = await Promise.all([view.read(lastBackup), view.list(links)]);
  return { madeAt: last?.madeAt, linksChanged: outlineOf(all) !== (last?.outline ?? outlineOf([])) };
}
