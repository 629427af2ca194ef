import { DAY } from '../../time/units.ts';
import { weekdayOfWall } from '../../time/zones.ts';
import type { Span } from './meaning.ts';

export const EVERY_WEEKDAY = [1, 2, 3, 4, 5, 6, 7];

export const weekdayOf = (day: number): number => weekdayOfWall(day * DAY);
export const oneDay = (day: number): Span => ({ from: day, to: day + 1 });
export const overlap = (a: Span, b: Span): Span => ({ from: Math.max(a.from, b.from), to: Math.min(a.to, b.to) });

/** The first such weekday from `day` on. */
export const coming = (weekday: number, day: number): number => day + ((weekday - weekdayOf(day) + 7) % 7);

export function weekOf(day: number, weeksLater = 0): Span {
  const from = day - weekdayOf(day) + 1 + 7 * weeksLater;
  return { from, to: from + 7 };
}

export function monthOf(day: number, monthsLater = 0): Span {
  const date = new Date(day * DAY);
  const first = (later: number) => Date.UTC(date.getUTCFullYear(), date.getUTCMonth() + later) / DAY;
  return { from: first(monthsLater), to: first(monthsLater + 1) };
}

/** The first such month, counted from 1, that has not ended by `day`. */
export const comingMonth = (month: number, day: number): Span =>
  monthOf(day, (month + 11 - new Date(day * DAY).getUTCMonth()) % 12);

/** The same date so many months on, or the last day of that month if it is too short. */
export function monthsAfter(day: number, months: number): number {
  const { from, to } = monthOf(day, months);
  return Math.min(from + day - monthOf(day).from, to - 1);
}

/** The first day from `today` on that fits, or undefined for a date such as 30 February. */
export function comingDate(today: number, date: number, month?: number, year?: number): number | undefined {
  for (let later = 0; later < 60; later++) {
    const { from, to } = monthOf(today, later);
    const first = new Date(from * DAY);
    const day = from + date - 1;
    const fits = (!month || first.getUTCMonth() + 1 === month) && (!year || first.getUTCFullYear() === year);
    if (fits && day >= Math.max(from, today) && day < to) return day;
  }
  return undefined;
}

/** Empty for a span without an end. */
export const daysOf = ({ from, to }: Span): number[] =>
  Number.isFinite(to - from) ? Array.from({ length: Math.max(0, to - from) }, (_, offset) => from + offset) : [];
