import type { Interval } from './intervals.ts';

const PATTERN = /^(\d{4}-\d\d-\d\d)[Tt ]([01]\d|2[0-3]):[0-5]\d(:[0-5]\d(\.\d+)?)?([Zz]|[+-]\d\d:\d\d)$/;

/** Undefined unless `text` is a real date and time with an offset. Seconds may be left out. */
export function parseTime(text: string): number | undefined {
  const date = PATTERN.exec(text)?.[1];
  const time = Date.parse(text.toUpperCase().replace(' ', 'T'));
  if (!date || Number.isNaN(time)) return undefined;
  // `Date.parse` turns 30 February into a day in March.
  return date.slice(8) <= '28' || new Date(date).toISOString().startsWith(date) ? time : undefined;
}

export const formatTime = (time: number): string => new Date(time).toISOString().replace('.000Z', 'Z');

export const formatInterval = ([start, end]: Interval): [string, string] => [formatTime(start), formatTime(end)];

/** As iCalendar has it: no separators, and whole seconds. */
export const formatBasicTime = (time: number): string => new Date(time).toISOString().replace(/[-:]|\.\d+/g, '');
