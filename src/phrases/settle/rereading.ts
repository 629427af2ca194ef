import { atNight } from '../grammar/clocks.ts';
import { is, only, type Part } from '../grammar/meaning.ts';

const isOneDay = ({ days }: Part<'days'>): boolean => days.to - days.from === 1;

/** «С 10 по 12» is dates when alone, hours beside a day, and could be either beside «по будням». */
export function rereadRanges(parts: readonly Part[]): Part[] {
  const others = only(parts, 'days').filter(({ orHours, negation, wish }) => !orHours && !negation && !wish);
  return parts.map((part) => {
    if (!is(part, 'days') || !part.orHours) return part;
    if (others.some(isOneDay)) return { ...part, ...part.orHours };
    return others.some(({ days }) => days.weekdays) ? { ...part, kind: 'stray' } : part;
  });
}

/** "Tonight at 12" is midnight. */
export function rereadTwelve(parts: readonly Part[]): Part[] {
  const isEvening = only(parts, 'daypart').some(({ timeOfDay, negation }) => timeOfDay === 'evening' && !negation);
  return parts.map((part) => (isEvening && is(part, 'clock') ? { ...part, clock: atNight(part.clock) } : part));
}

/** On a Friday, the "Friday" of a meeting that already exists may be today as well as a week away. */
export function includeToday(parts: readonly Part[], today: number): Part[] {
  return parts.map((part) => {
    if (!is(part, 'days') || !isOneDay(part)) return part;
    const { weekdays, week, from } = part.days;
    return weekdays && !week && from === today + 7 ? { ...part, days: { ...part.days, from: today } } : part;
  });
}
