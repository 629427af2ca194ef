import type { Interval } from '../time/intervals.ts';
import { rankSlots, type SlotSearch } from './slots.ts';

/** The nearest slot that one change to the request would give. */
export interface SlotFix {
  change: 'other-time-of-day' | 'shorter' | 'later';
  slot: Interval;
}

const SHORTER_LENGTHS = [180, 120, 90, 60, 45, 30, 15];

/** For a search that found nothing. `horizon` is how far `unavailable` reaches. */
export function nearestFixes(search: SlotSearch, horizon: number): SlotFix[] {
  const tries: [SlotFix['change'], Partial<SlotSearch>[]][] = [
    ['other-time-of-day', search.window && !search.timeIsWish ? [{ timeIsWish: true }] : []],
    ['shorter', SHORTER_LENGTHS.filter((minutes) => minutes < search.minutes).map((minutes) => ({ minutes }))],
    ['later', search.range[1] < horizon ? [{ range: [search.range[1], horizon] }] : []],
  ];
  return tries.flatMap(([change, variants]) => {
    for (const variant of variants) {
      const [best] = rankSlots({ ...search, ...variant, limit: 1 });
      if (best) return [{ change, slot: best.slot }];
    }
    return [];
  });
}
