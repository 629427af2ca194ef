import { addressOf } from '../../protocol/address.ts';
import { toBase32 } from '../../protocol/bytes.ts';
import { MAX_LINK_SLOTS } from '../../protocol/guests/contents.ts';
import { newAddressKeys } from '../../protocol/keys.ts';
import { sameInterval, type Interval } from '../../time/intervals.ts';
import { fingerprint } from '../gate.ts';
import { without, type GuestLink } from '../groups/group.ts';
import { record } from '../log.ts';
import { conflictsAt, ensureShown, type Conflict } from '../meetings/conflicts.ts';
import { changeGroup, requireGroup } from '../meetings/meeting.ts';
import { requireDevice } from '../profile.ts';
import { Refusal } from '../refusal.ts';
import type { Step, View } from '../step.ts';
import { sealSpare } from './spare.ts';
import { publications } from './stored.ts';

export interface LinkOptions {
  mode: GuestLink['mode'];
  /** Guests see each other's names and marks. It cannot be switched on later, since the page promises one or the other. */
  showsAnswers?: boolean;
}

export async function createGuestLink(
  step: Step,
  meeting: string,
  { mode, showsAnswers }: LinkOptions,
): Promise<GuestLink> {
  const keys = { ...newAddressKeys(step.random), meeting, secret: toBase32(step.random(16)) };
  const id = addressOf(keys.signing.did);
  const spare = await sealSpare({ ...keys, madeAt: step.now }, (await requireDevice(step)).seed);
  step.put(publications, { ...keys, id, spare, answers: [], invites: [], pickable: [] });
  record(step, undefined, { kind: 'guest-link', direction: 'out', meeting });
  return { id, mode, showsAnswers: mode === 'several' && !!showsAnswers, offers: [], answers: [] };
}

/** What takes a slot off a link. A mere hold does so only where a guest's pick would book at once. */
export async function obstaclesAt(
  view: View,
  meeting: string,
  { mode }: GuestLink,
  slot: Interval,
): Promise<Conflict[]> {
  const conflicts = await conflictsAt(view, slot, meeting);
  return conflicts.filter(({ kind }) => mode === 'one' || (kind !== 'hold' && kind !== 'offer'));
}

export const signOf = (conflict: Conflict): string =>
  fingerprint([conflict.kind, conflict.slot, 'meeting' in conflict && conflict.meeting]);

export async function offersAt(
  step: Step,
  meeting: string,
  link: GuestLink,
  slots: readonly Interval[],
  despite: Conflict[],
) {
  const distinct = slots.filter((slot, index) => slots.findIndex((other) => sameInterval(other, slot)) === index);
  if (distinct.length > MAX_LINK_SLOTS) throw new Refusal('too-many-slots');
  const each = distinct
    .toSorted((a, b) => a[0] - b[0])
    .map(async (slot) => {
      const obstacles = await obstaclesAt(step, meeting, link, slot);
      ensureShown(obstacles, despite);
      return { slot, despite: obstacles.map(signOf) };
    });
  return Promise.all(each);
}

/** Final. The answers stay, so the organiser can still pick among the slots that several guests have marked. */
export async function withdrawGuestLink(step: Step, id: string): Promise<void> {
  const meeting = await requireGroup(step, id);
  const group = meeting.group.link?.mode === 'one' ? without(meeting.group, () => true) : meeting.group;
  if (!group.link) throw new Refusal('guest-link-unknown');
  if (group.link.isWithdrawn) throw new Refusal('guest-link-withdrawn');
  const hasMarks = group.link.answers.length > 0;
  const link = { ...group.link, isWithdrawn: true, offers: hasMarks ? group.link.offers : [] };
  changeGroup(step, meeting, {
    ...group,
    link,
    round: { ...group.round, needsPick: hasMarks && group.round.needsPick },
  });
  record(step, undefined, { kind: 'guest-link', direction: 'out', meeting: id, status: 'withdrawn' });
}

export async function withdrawAllGuestLinks(step: Step): Promise<void> {
  for (const { id, meeting } of await step.list(publications)) {
    const { link } = (await requireGroup(step, meeting)).group;
    if (link?.id === id && !link.isWithdrawn) await withdrawGuestLink(step, meeting);
  }
}
