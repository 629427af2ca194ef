import type { Conflict } from '../agent/meetings/conflicts.ts';
import { toRoubles } from '../protocol/money.ts';
import type { Interval } from '../time/intervals.ts';

// Making one takes far longer than using it, and a log has tens of thousands of lines.
const formats: Record<string, Intl.DateTimeFormat> = {};

const formatIn = (timeZone: string) =>
  (formats[timeZone] ??= new Intl.DateTimeFormat('en-GB', {
    timeZone,
    weekday: 'short',
    day: 'numeric',
    month: 'short',
    year: 'numeric',
    hour: '2-digit',
    minute: '2-digit',
  }));

export const spellTime = (time: number, zone: string): string => formatIn(zone).format(time);

/** Not with `formatRange`, which takes fifteen times as long. */
export function spellSlot([start, end]: Interval, zone: string): string {
  const [from, to] = [spellTime(start, zone), spellTime(end, zone)];
  const day = from.slice(0, -'00:00'.length);
  return to.startsWith(day) ? `${from}–${to.slice(day.length)}` : `${from} – ${to}`;
}

export const spellScopes = (scopes: readonly string[]): string => scopes.join(', ') || 'nothing';

export function spellConflict(conflict: Conflict): string {
  if (conflict.kind === 'offer') return 'a time that you offered to a group or a guest';
  if (!('with' in conflict))
    return conflict.kind === 'calendar' ? 'an event in your calendar' : 'time that you blocked';
  return `your ${conflict.kind === 'hold' ? 'proposal to' : 'meeting with'} ${conflict.with.name}`;
}

export const joined = (...parts: (string | false | undefined)[]): string => parts.filter(Boolean).join('  ');

export function spellSize(bytes: number): string {
  const power = Math.min(3, Math.floor(Math.log2(bytes || 1) / 10));
  return `${Number((bytes / 1024 ** power).toFixed(1))} ${['B', 'kB', 'MB', 'GB'][power]}`;
}

export const spellRoubles = (roubles: number): string =>
  `${roubles.toLocaleString('en-GB', { minimumFractionDigits: Number.isInteger(roubles) ? 0 : 2 })} RUB`;

export const spellPriceAndStock = (kopecks: number | null, available: boolean): string =>
  (kopecks === null ? 'price on request' : spellRoubles(toRoubles(kopecks))) + (available ? '' : ', not available');
