import { gaps, overlaps, type Interval } from '../time/intervals.ts';
import { ceilTo, MINUTE, QUARTER_HOUR } from '../time/units.ts';
import { rankSlots, type SlotSearch } from './slots.ts';

export interface Attendee {
  /** Merged. */
  busy: readonly Interval[];
  optional: boolean;
}

/** By start: what the absences cost. One required person outweighs all the optional ones. */
function absenceCosts({ range, minutes }: SlotSearch, people: readonly Attendee[]): Map<number, number> {
  const weightOf = ({ optional }: Attendee): number => (optional ? 1 : people.length + 1);
  const everybody = people.reduce((sum, person) => sum + weightOf(person), 0);
  const costs = new Map<number, number>();
  for (const person of people) {
    for (const [from, to] of gaps(person.busy, range)) {
      for (let start = ceilTo(from, QUARTER_HOUR); start + minutes * MINUTE <= to; start += QUARTER_HOUR) {
        costs.set(start, (costs.get(start) ?? everybody) - weightOf(person));
      }
    }
  }
  return costs;
}

/** The slots that the fewest would miss, and at least one can make. `search.unavailable` is the asker's alone. */
export function slotsForMost(search: SlotSearch, people: readonly Attendee[]): Interval[] {
  const costs = absenceCosts(search, people);
  const chosen: Interval[] = [];
  for (const cost of [...new Set(costs.values())].toSorted((a, b) => a - b)) {
    if (chosen.length >= search.limit) break;
    const allows = (slot: Interval) => costs.get(slot[0]) === cost && !chosen.some((other) => overlaps(other, slot));
    chosen.push(...rankSlots({ ...search, allows, limit: search.limit - chosen.length }).map(({ slot }) => slot));
  }
  return chosen;
}
