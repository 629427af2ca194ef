import { ceilTo, DAY, MINUTE } from '../../time/units.ts';
import { fromWall, wallDay } from '../../time/zones.ts';
import { only, type Part } from '../grammar/meaning.ts';
import type { Context, Request } from '../request.ts';
import { allowedDays, type SettledDays, settleDays } from './days.ts';
import { leaningOf, likelyMinutes, settleWindow, windowOf } from './window.ts';

export interface Timing {
  fields: Partial<Request>;
  used: Part[];
  /** A clock time that could be any of several starts. */
  doubt?: { parts: Part[]; options: number[] };
}

const MOST_OPTIONS = 14;
const LONGEST_EXACT_RANGE = 4 * 60;

export const todayOf = ({ now, zone }: Context): number => wallDay(now, zone) / DAY;
const instant = (day: number, minute: number, zone: string): number => fromWall(day * DAY + minute * MINUTE, zone);

function dayFields({ from, to, weekdays, isWish, used }: SettledDays, zone: string): Partial<Request> {
  return {
    ...(Number.isFinite(from) && { from: instant(from, 0, zone) }),
    ...(Number.isFinite(to) && { to: instant(to, 0, zone) }),
    ...(weekdays.length < 7 && { weekdays }),
    ...(isWish && used.length > 0 && { daysAreWish: true }),
  };
}

/** The starts still ahead. With no day named, a time is today's if it can be, and otherwise tomorrow's. */
function startsAt(minutes: number[], days: SettledDays, context: Context): number[] {
  const on = (day: number) =>
    minutes.map((minute) => instant(day, minute, context.zone)).filter((start) => start >= context.now);
  if (days.used.length > 0) return allowedDays(days).flatMap(on);
  const today = on(todayOf(context));
  return today.length > 0 ? today : on(todayOf(context) + 1);
}

function settleStart(parts: readonly Part[], days: SettledDays, context: Context): Timing | undefined {
  const [delay] = only(parts, 'delay');
  const clocks = only(parts, 'clock').filter((part) => !part.negation);
  if (delay && clocks.length === 0 && (days.used.length === 0 || days.to === todayOf(context) + 1)) {
    return { fields: { at: ceilTo(context.now, MINUTE) + delay.minutes * MINUTE }, used: [delay, ...days.used] };
  }
  if (clocks.length === 0) return undefined;
  const leaning = leaningOf(parts);
  const minutes = clocks.flatMap(({ clock }) => likelyMinutes(clock, leaning));
  const dayparts = only(parts, 'daypart').filter(
    ({ window: [from, to], negation }) =>
      !negation && minutes.every((minute) => minute >= from - 120 && minute <= to + 60),
  );
  let options = startsAt(minutes, days, context);
  // At noon, "today at nine" is in the evening.
  if (options.length === 0 && !leaning)
    options = startsAt(
      clocks.flatMap(({ clock }) => clock),
      days,
      context,
    );
  options = [...new Set(options)].toSorted((a, b) => a - b);
  const lostDay = only(parts, 'days').length > days.used.length;
  const [at] = options;
  if (at !== undefined && options.length === 1 && !lostDay) {
    return {
      fields: { at, ...(clocks[0]?.wish && { timeIsWish: true }) },
      used: [...clocks, ...dayparts, ...days.used],
    };
  }
  const doubt = options.length > 1 && options.length <= MOST_OPTIONS ? { parts: clocks, options } : undefined;
  return doubt && { fields: dayFields(days, context.zone), used: [...dayparts, ...days.used], doubt };
}

/** "Tomorrow from 2 to 3" is the meeting itself, unless the phrase looks for time or gives a shorter length. */
function settleExactRange(parts: readonly Part[], days: SettledDays, context: Context): Timing | undefined {
  const [range, other] = only(parts, 'hours');
  if (!range?.exact || other || range.negation || range.wish || only(parts, 'search', 'clock').length > 0)
    return undefined;
  const window = windowOf(range, leaningOf(parts));
  if (!window || allowedDays(days).length !== 1) return undefined;
  const minutes = window[1] - window[0];
  const [at] = startsAt([window[0]], days, context);
  if (
    at === undefined ||
    minutes > LONGEST_EXACT_RANGE ||
    only(parts, 'length').some((length) => length.minutes !== minutes)
  )
    return undefined;
  return { fields: { at, minutes }, used: [range, ...only(parts, 'daypart').slice(0, 1), ...days.used] };
}

export function settleTiming(parts: readonly Part[], context: Context): Timing {
  const days = settleDays(only(parts, 'days'), todayOf(context));
  const exact = settleStart(parts, days, context) ?? settleExactRange(parts, days, context);
  if (exact) return exact;
  const { window, timeOfDay, isWish, used } = settleWindow(parts);
  return {
    fields: {
      ...dayFields(days, context.zone),
      ...(timeOfDay && { timeOfDay }),
      ...(window && { window: [...window] }),
      ...(window && isWish && { timeIsWish: true }),
    },
    used: [...days.used, ...used],
  };
}
