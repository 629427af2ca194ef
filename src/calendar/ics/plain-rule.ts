import type { Interval } from '../../time/intervals.ts';
import { DAY, floorTo } from '../../time/units.ts';
import { weekdayOfWall } from '../../time/zones.ts';

/** A rule that arithmetic can answer. All times are wall times. */
interface PlainRule {
  last: number;
  /** The most steps that a range of this many milliseconds takes. */
  cost(span: number): number;
  /** Both ends are included. The range lies between the rule's start and `last`. */
  within(range: Interval): number[];
}

const WEEKDAYS = ['MO', 'TU', 'WE', 'TH', 'FR', 'SA', 'SU'];

/** Occurs at `origin + n × period + offset`, from `start` on. */
function periodic(start: number, origin: number, period: number, offsets: number[], count: number): PlainRule {
  const lastIndex = offsets.filter((offset) => origin + offset < start).length + count - 1;
  return {
    last: origin + Math.floor(lastIndex / offsets.length) * period + (offsets[lastIndex % offsets.length] ?? 0),
    cost: (span) => Math.ceil(span / period) * offsets.length,
    within([from, to]) {
      const walls: number[] = [];
      for (let base = origin + floorTo(from - origin, period); base <= to; base += period) {
        for (const offset of offsets) if (base + offset >= from && base + offset <= to) walls.push(base + offset);
      }
      return walls;
    },
  };
}

function weekly(start: number, weeks: number, count: number, byDay?: string, firstDay = 'MO'): PlainRule | undefined {
  const ownDay = weekdayOfWall(start) - 1;
  const days = byDay?.split(',').map((day) => WEEKDAYS.indexOf(day)) ?? [ownDay];
  const weekStart = WEEKDAYS.indexOf(firstDay);
  if (weekStart < 0 || days.includes(-1)) return undefined;
  const intoWeek = (day: number): number => ((day - weekStart + 7) % 7) * DAY;
  const offsets = [...new Set(days)].map(intoWeek).sort((a, b) => a - b);
  return periodic(start, start - intoWeek(ownDay), weeks * 7 * DAY, offsets, count);
}

/** Occurs on the date of `start` every so many months, but not in a month that lacks that date. */
function sameDate(start: number, months: number): PlainRule {
  const first = new Date(start);
  const monthsAfterStart = (wall: number): number => {
    const date = new Date(wall);
    return (date.getUTCFullYear() - first.getUTCFullYear()) * 12 + date.getUTCMonth() - first.getUTCMonth();
  };
  return {
    last: Infinity,
    cost: (span) => Math.ceil(span / (months * 28 * DAY)),
    within([from, to]) {
      const walls: number[] = [];
      for (let passed = floorTo(monthsAfterStart(from), months); passed <= monthsAfterStart(to); passed += months) {
        const date = new Date(start);
        const wall = date.setUTCMonth(first.getUTCMonth() + passed);
        if (date.getUTCDate() === first.getUTCDate() && wall >= from && wall <= to) walls.push(wall);
      }
      return walls;
    },
  };
}

/**
 * Most rules say no more than "every n days", "on these weekdays" or "on this date". The general engine would
 * spend a third of a large calendar's time on them. Undefined for any other rule.
 */
export function plainRule(pattern: string, start: number): PlainRule | undefined {
  const parts: Partial<Record<string, string>> = Object.fromEntries(pattern.split(';').map((part) => part.split('=')));
  const { FREQ, INTERVAL = 1, COUNT = Infinity, BYDAY, BYMONTHDAY, WKST, ...others } = parts;
  if (Object.keys(others).length > 0) return undefined;
  const [interval, count] = [Number(INTERVAL), Number(COUNT)];
  if (FREQ === 'WEEKLY' && !BYMONTHDAY) return weekly(start, interval, count, BYDAY, WKST);
  if (BYDAY) return undefined;
  if (FREQ === 'DAILY' && !BYMONTHDAY) return periodic(start, start, interval * DAY, [0], count);
  if (count !== Infinity) return undefined;
  if (FREQ === 'YEARLY' && !BYMONTHDAY) return sameDate(start, 12 * interval);
  const isOwnDate = !BYMONTHDAY || Number(BYMONTHDAY) === new Date(start).getUTCDate();
  return FREQ === 'MONTHLY' && isOwnDate ? sameDate(start, interval) : undefined;
}
