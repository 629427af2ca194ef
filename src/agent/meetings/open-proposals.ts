import type { Interval } from '../../time/intervals.ts';
import { personOf, requireLink, type PersonRef } from '../links/link.ts';
import type { View } from '../step.ts';
import { after } from '../store/table.ts';
import { conflictsAt, type SlotChoice } from './conflicts.ts';
import { meetings, type Pairing, type Proposal } from './meeting.ts';
import { openProposal } from './status.ts';

/** What the person sees before answering. */
export interface ProposalShown extends Omit<Proposal, 'by' | 'consents'> {
  meeting: string;
  /** The time that stands, when this would move it. */
  replaces?: Interval;
  /** Others are asked too, so a yes waits for them. */
  isGroup?: boolean;
  answerBy?: number;
}

export function shownOf({ meeting, guest }: Pairing): ProposalShown {
  const { version, slots, title, place, note } = guest.latest;
  const group = guest.seat && { isGroup: true, answerBy: guest.seat.answerBy };
  return { meeting: meeting.id, version, slots, title, place, note, replaces: guest.agreed?.slot, ...group };
}

interface OpenProposal {
  from: PersonRef;
  shown: ProposalShown;
  choices: [SlotChoice, ...SlotChoice[]];
}

export async function openProposals(view: View): Promise<OpenProposal[]> {
  const found = await view.find(meetings, 'awaitsMe', after(view.now));
  const pairings = found.flatMap((meeting) =>
    meeting.guests
      .filter((guest) => guest.awaitsMe && openProposal(guest, view.now))
      .map((guest) => ({ meeting, guest })),
  );
  const each = pairings.map(async (pairing): Promise<OpenProposal[]> => {
    const ahead = pairing.guest.latest.slots.filter(([start]) => start > view.now);
    const [first, ...rest] = await Promise.all(
      ahead.map(async (slot) => ({ slot, conflicts: await conflictsAt(view, slot, pairing.meeting.id) })),
    );
    const from = personOf(await requireLink(view, pairing.guest.linkId));
    return first ? [{ from, shown: shownOf(pairing), choices: [first, ...rest] }] : [];
  });
  return (await Promise.all(each)).flat();
}
