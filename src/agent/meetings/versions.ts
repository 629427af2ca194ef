import { DAY } from '../../time/units.ts';
import type { Word } from '../groups/seat.ts';
import type { Step, View } from '../step.ts';
import { table } from '../store/table.ts';

/** Versions follow the clock. One far beyond it would leave no room for the next, which then could not be sent. */
export const isPlausibleVersion = (version: number, now: number): boolean => version <= now + 3653 * DAY;

interface Refused {
  key: string;
  version: number;
  /** A group's outcome that overtook every proposal, and may have changed the deadline of one still to come. */
  word?: Word;
}

/** A refused proposal leaves no meeting, yet its sender takes the refusal as the answer to all its earlier ones. */
export const refusedVersions = table<Refused>('refused-proposal', ({ key }) => key);

interface MeetingOnLink {
  linkId: string;
  meetingId: string;
}

const keyOf = ({ linkId, meetingId }: MeetingOnLink): string => `${linkId}/${meetingId}`;

/** -1 if none was. */
export const lastRefusedVersion = async (view: View, meeting: MeetingOnLink): Promise<number> =>
  (await view.get(refusedVersions, keyOf(meeting)))?.version ?? -1;

export async function noteRefusedVersion(step: Step, meeting: MeetingOnLink, version: number): Promise<void> {
  if (isPlausibleVersion(version, step.now) && version > (await lastRefusedVersion(step, meeting))) {
    step.put(refusedVersions, { ...(await step.get(refusedVersions, keyOf(meeting))), key: keyOf(meeting), version });
  }
}

export const earlyWordOn = async (view: View, meeting: MeetingOnLink): Promise<Word | undefined> =>
  (await view.get(refusedVersions, keyOf(meeting)))?.word;

export async function noteEarlyWord(step: Step, outcome: MeetingOnLink & Word): Promise<void> {
  const { version, decided, answerBy } = outcome;
  if (version <= ((await earlyWordOn(step, outcome))?.version ?? -1)) return;
  const refused = Math.max(decided, await lastRefusedVersion(step, outcome));
  step.put(refusedVersions, { key: keyOf(outcome), version: refused, word: { version, decided, answerBy } });
}
