import type { Conflict } from '../../agent/meetings/conflicts.ts';
import type { Interval } from '../../time/intervals.ts';
import { agent } from '../state/agent.ts';
import { useLive } from '../state/use-live.ts';

/** What the slots clash with, apart from the meeting that they are for. Never what was read for other slots. */
export function useConflicts(slots: Interval[], meetingId?: string): Conflict[] {
  const { data = [], isCurrent } = useLive(
    () => Promise.all(slots.map((slot) => agent.conflictsAt(slot, meetingId))),
    slots,
  );
  return isCurrent ? data.flat() : [];
}
