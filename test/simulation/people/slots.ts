import type { Interval } from '../../../src/time/intervals.ts';
import { DAY, HOUR, MINUTE } from '../../../src/time/units.ts';
import type { Chance } from '../world/chance.ts';
import { START } from '../world/clock.ts';

/** Everyone wants the same few hours, so that conflicts are common. No run lasts until they pass. */
export const BUSY_HOURS: Interval = [START + 7 * DAY, START + 7 * DAY + 5 * HOUR];

export function anySlot(chance: Chance): Interval {
  const start = BUSY_HOURS[0] + chance.between(0, 4) * HOUR;
  return [start, start + chance.oneOf(60, 60, 90) * MINUTE];
}

export const clash = (a: Interval, b: Interval): boolean => a[0] < b[1] && b[0] < a[1];
export const isSame = (a: Interval, b: Interval): boolean => a[0] === b[0] && a[1] === b[1];
