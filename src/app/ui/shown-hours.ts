import type { Habits } from '../../agent/availability/habits.ts';
import type { Interval } from '../../time/intervals.ts';
import { MINUTE } from '../../time/units.ts';
import { toWall, wallDay } from '../../time/zones.ts';

/** The hours of the day that a week grid should draw: the person's own, and those of `slots`, with a margin. */
export function shownHours({ work, personal }: Habits, slots: Interval[] = [], zone = 'UTC'): [number, number] {
  const minuteOf = (time: number) => (toWall(time, zone) - wallDay(time, zone)) / MINUTE;
  const spans = [work, personal, ...slots.map(([start, end]) => ({ from: minuteOf(start), to: minuteOf(end - 1) }))];
  if (spans.some(({ from, to }) => to < from)) return [0, 24];
  const first = Math.floor(Math.min(...spans.map(({ from }) => from)) / 60) - 1;
  return [Math.max(0, first), Math.min(24, Math.ceil(Math.max(...spans.map(({ to }) => to)) / 60) + 1)];
}
