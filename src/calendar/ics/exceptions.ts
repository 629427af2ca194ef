import { DAY, floorTo } from '../../time/units.ts';
import { type Entry, newest } from './families.ts';
import type { Timeline } from './timeline.ts';
import type { Stamp } from './values.ts';

export interface Edit {
  entry: Entry;
  /** The wall time of the occurrence that it replaces. */
  wall: number;
}

export interface Exceptions {
  /** The edits that are in force. */
  edits: Edit[];
  /** The keys of the occurrences that were deleted or edited. */
  keys: Set<number>;
  /** Whole days deleted from a series of times. */
  days: Set<number>;
}

/** The newest versions of the edits to each occurrence. */
export function newestEdits(edits: Entry[], keyOf: (id: Stamp, owner: Entry) => number): Entry[] {
  const byOccurrence = new Map<number, Entry[]>();
  for (const entry of edits) {
    if (!entry.event.recurrenceId) continue;
    const key = keyOf(entry.event.recurrenceId, entry);
    const versions = byOccurrence.get(key);
    if (versions) versions.push(entry);
    else byOccurrence.set(key, [entry]);
  }
  return [...byOccurrence.values()].flatMap(newest);
}

/** Works out where a series departs from its rules. What `isRelevant` refuses is not converted, to save time. */
export function exceptionsOf(
  master: Entry,
  candidates: Entry[],
  timeline: Timeline,
  isRelevant: (wall: number) => boolean,
): Exceptions {
  const [keys, days] = [new Set<number>(), new Set<number>()];
  for (const stamp of master.event.exceptDates ?? []) {
    if (!isRelevant(stamp.wall)) continue;
    if (stamp.isDate && !master.event.start?.isDate) days.add(stamp.wall);
    else keys.add(timeline.keyOf(stamp, master));
  }
  const deleted = new Set(keys);

  const edits: Edit[] = [];
  for (const entry of newestEdits(candidates, (id, owner) => timeline.keyOf(id, owner))) {
    const { recurrenceId, sequence } = entry.event;
    if (!recurrenceId) continue;
    const [key, wall] = [timeline.keyOf(recurrenceId, entry), timeline.wallOf(recurrenceId, entry)];
    // Some programs list an edited occurrence as an exception too, so only a newer series deletes the edit.
    if (sequence < master.event.sequence && (deleted.has(key) || days.has(floorTo(wall, DAY)))) continue;
    keys.add(key);
    edits.push({ entry, wall });
  }
  return { edits, keys, days };
}
