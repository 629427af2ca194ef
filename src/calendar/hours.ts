import { clip, merge, type Interval } from '../time/intervals.ts';
import { DAY, MINUTE } from '../time/units.ts';
import { wallDay, weekdayOfWall, whileClocksRead } from '../time/zones.ts';

export interface Hours {
  /** 1 for Monday to 7 for Sunday. */
  days: number[];
  /** Minutes after midnight. An end at or before the start falls on the next day. */
  from: number;
  to: number;
}

export const EVERY_DAY = [1, 2, 3, 4, 5, 6, 7];

/** The hours as real time, day by day in the zone, so that they follow its clock changes. */
export function expandHours({ days, from, to }: Hours, window: Interval, zone: string): Interval[] {
  const open: Interval[] = [];
  const lastDay = wallDay(window[1], zone);
  for (let day = wallDay(window[0], zone) - DAY; day <= lastDay; day += DAY) {
    if (!days.includes(weekdayOfWall(day))) continue;
    const end = day + to * MINUTE + (to <= from ? DAY : 0);
    open.push(...whileClocksRead([day + from * MINUTE, end], zone));
  }
  return clip(merge(open), window);
}
