import { addressOf } from '../../protocol/address.ts';
import { MAX_CLOCK_SKEW } from '../../protocol/envelope.ts';
import type { Recalled } from '../../protocol/guests/api.ts';
import type { Invitation } from '../../protocol/guests/contents.ts';
import { sameTerms, type Group } from '../groups/group.ts';
import { isGroup, meetings, type GroupMeeting } from '../meetings/meeting.ts';
import { newMeetingId } from '../meetings/proposing.ts';
import { nextTry } from '../moving/patience.ts';
import { requireDevice } from '../profile.ts';
import type { Runtime, Step } from '../step.ts';
import { after } from '../store/table.ts';
import type { Channel } from '../sync/channel.ts';
import { adopt, askFormerHubs, invitationIn } from './recalling.ts';
import { openSpares, shelfOf } from './spare.ts';
import { linkSearches, publications, type LinkSearch, type Publication } from './stored.ts';
import { syncGuestLinks } from './sync.ts';

// A link that is newer than the restored backup comes back from its spare, and its meeting from its invitation.

/** The group as the backup has it, or as its members have brought it back, unless that has another link open. */
async function groupWithRoom(step: Step, id: string, { stands }: Invitation): Promise<GroupMeeting | undefined> {
  const known = await step.get(meetings, id);
  const later = stands && !known ? await step.find(meetings, 'end', after(stands.slot[0])) : [];
  const alike = later.filter(isGroup).find(({ group }) => !group.link && stands && sameTerms(stands, group.stands));
  const found = known && isGroup(known) ? known : alike;
  return found && (!found.group.link || found.group.link.isWithdrawn) ? found : undefined;
}

async function bringBack(step: Step, lost: Publication, held: Recalled): Promise<void> {
  const invitation = await invitationIn(held, lost);
  const slot = invitation?.slots[0] ?? invitation?.stands?.slot;
  // With no time on it, a link has only to tell its guests that it is over, and "withdrawn" does that.
  if (!invitation || !slot || (await step.get(publications, lost.id))) return;
  const { mode, title, place, note, answers, slots } = invitation;
  const before = await groupWithRoom(step, lost.meeting, invitation);
  const asked = { slot, title, place, note, state: 'idle', needsPick: mode === 'several' && slots.length > 0 } as const;
  const group: Group = {
    ...before?.group,
    round: before?.group.round.state === 'open' ? { ...before.group.round, needsPick: asked.needsPick } : asked,
    link: { id: lost.id, mode, showsAnswers: !!answers, offers: [], answers: [] },
  };
  const id = before?.id ?? ((await step.get(meetings, lost.meeting)) ? newMeetingId(step) : lost.meeting);
  step.put(meetings, { id, guests: [], sequence: 0, ...before, group });
  step.put(publications, await adopt(step, { ...lost, meeting: id }, held));
}

/** Resolves to whether the hub answered every request. */
async function search(runtime: Runtime, channel: Channel, { hubUrl, before }: LinkSearch): Promise<boolean> {
  const { seed } = await runtime.view(requireDevice);
  const shelf = shelfOf(seed, hubUrl);
  const { spares } = await channel.request('findGuestLinks', { hub: hubUrl, shelf });
  if (!spares) return false;
  for (const [index, opened] of (await openSpares(spares, seed)).entries()) {
    // A later one is that of a device which has been restored since, and would be stopped by asking for it.
    if (!opened || opened.madeAt > before + MAX_CLOCK_SKEW) continue;
    const { madeAt: _madeAt, ...keys } = opened;
    const id = addressOf(keys.signing.did);
    if (await runtime.view((view) => view.get(publications, id))) continue;
    const lost = { ...keys, id, spare: spares[index] ?? '', answers: [], invites: [] };
    const { isReached, held } = await askFormerHubs(runtime, channel, lost, hubUrl);
    if (!isReached) return false;
    if (held) await runtime.step('agent', (step) => bringBack(step, lost, held));
  }
  return true;
}

export async function recoverGuestLinks(runtime: Runtime, channel: Channel, due: LinkSearch[]): Promise<void> {
  for (const planned of due) {
    const isDone = await search(runtime, channel, planned);
    await runtime.step('agent', async (step) => {
      const again = isDone ? undefined : nextTry(planned, step.now);
      if (again) step.put(linkSearches, again);
      else step.delete(linkSearches, linkSearches.keyOf(planned));
    });
    await syncGuestLinks(runtime, channel);
  }
}
