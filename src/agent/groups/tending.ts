import { linkSearches, publications } from '../guests/stored.ts';
import { meetings } from '../meetings/meeting.ts';
import type { Runtime } from '../step.ts';
import { ALL } from '../store/table.ts';
import type { Channel } from '../sync/channel.ts';

/** Runs once all the mail is in, so that a yes and the cancellation behind it are weighed together. */
export async function tendGroups(runtime: Runtime, channel: Channel): Promise<void> {
  const [unsettled, [anyLink]] = await runtime.view((view) =>
    Promise.all([view.find(meetings, 'unsettled'), view.list(publications, ALL, { limit: 1 })]),
  );
  for (const { id } of unsettled) {
    const { settleGroup } = await import('./settling.ts');
    await runtime.step('agent', (step) => settleGroup(step, id));
  }
  if (anyLink) await (await import('../guests/sync.ts')).syncGuestLinks(runtime, channel);
}

/** Resolves to whether any hub was due to be asked. */
export async function lookForLostGuestLinks(runtime: Runtime, channel: Channel): Promise<boolean> {
  const due = await runtime.view(async (view) =>
    (await view.list(linkSearches)).filter(({ dueAt }) => dueAt <= view.now),
  );
  if (due.length > 0) await (await import('../guests/recovering.ts')).recoverGuestLinks(runtime, channel, due);
  return due.length > 0;
}
