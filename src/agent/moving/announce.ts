import { addressUrl } from '../../protocol/address.ts';
import { linkSearches } from '../guests/stored.ts';
import { publicHubUrl } from '../links/keys.ts';
import { links } from '../links/link.ts';
import { device, requireDevice } from '../profile.ts';
import type { Step } from '../step.ts';
import { single } from '../store/table.ts';
import { ownMove } from './account.ts';
import { planFarewell } from './farewells.ts';

/** From a restore until the device first reaches its hub. */
export const unannounced = single<{ formerHubUrl: string; linkIds: string[] } | undefined>('unannounced', undefined);

/** Waits for the first sign-in, because an epoch follows the clock and only the hub's can be trusted. */
export async function announceMove(step: Step): Promise<void> {
  const restored = await step.read(unannounced);
  if (!restored) return;
  step.delete(unannounced, '');
  const own = await requireDevice(step);
  step.put(device, { ...own, predecessor: own.predecessor && { ...own.predecessor, since: Math.floor(step.now) } });
  const here = await publicHubUrl(step);
  const hasChangedHub = restored.formerHubUrl !== here;
  // This hub too, where an earlier restore of the same backup may have lived.
  for (const hubUrl of [restored.formerHubUrl, here])
    step.put(linkSearches, { hubUrl, before: step.now, tries: 0, dueAt: 0 });
  for (const before of await step.list(links)) {
    if (!restored.linkIds.includes(before.id)) continue;
    const link = { ...before, myEpoch: Math.max(Math.floor(step.now), (before.myEpoch ?? 0) + 1) };
    step.put(links, link.transport === 'plain' && hasChangedHub ? { ...link, leftBehind: true } : link);
    await planFarewell(step, link, addressUrl(restored.formerHubUrl, link.address));
    if (link.state !== 'active') continue;
    await step.send(link, { kind: 'parley.link.move', linkId: link.id, move: await ownMove(step, link) });
  }
}
