import { coming, daysOf, EVERY_WEEKDAY, overlap, weekdayOf } from '../grammar/calendar.ts';
import type { Days, Part, Span } from '../grammar/meaning.ts';
import { chains } from './modifiers.ts';

export interface SettledDays extends Span {
  weekdays: number[];
  isWish: boolean;
  used: Part[];
}

interface Choice extends Days {
  /** Whether the span is a stated period, and not just the nearest reading of `weekdays`. */
  dated: boolean;
  parts: Part[];
  negated: boolean;
  wish: boolean;
}

const ALWAYS: Span = { from: -Infinity, to: Infinity };
const hull = (spans: Span[]): Span => ({
  from: Math.min(...spans.map(({ from }) => from)),
  to: Math.max(...spans.map(({ to }) => to)),
});

/** The days that a request allows, or none if it has no end. */
export const allowedDays = (days: Span & { weekdays?: number[] }): number[] =>
  daysOf(days).filter((day) => days.weekdays?.includes(weekdayOf(day)) ?? true);

const limitsWeekdays = (days: SettledDays): boolean =>
  new Set(days.weekdays).size < 7 && allowedDays(days).length < days.to - days.from;

/** Alternatives as one span and its weekdays, where that says exactly the same. */
function unite([first, ...others]: [Days, ...Days[]], today: number): (Days & { dated: boolean }) | undefined {
  if (others.length === 0) return { ...first, dated: !first.weekdays };
  const all = [first, ...others];
  if (all.every((days) => days.weekdays) && others.every((days) => !days.week)) {
    const weekdays = all.flatMap((days) => days.weekdays ?? []);
    // Today counts only at the head of the list: on a Wednesday, "Tuesday or Wednesday" is next week.
    const earliest = first.week?.from ?? (weekdays[0] === weekdayOf(today) ? today : today + 1);
    const nearest = weekdays.map((weekday) => coming(weekday, earliest));
    const span = all.every(({ to }) => to < Infinity)
      ? hull(nearest.map((day) => ({ from: day, to: day + 1 })))
      : ALWAYS;
    return { ...span, weekdays, dated: false, ...(first.week && { week: first.week }) };
  }
  const days = new Set(all.flatMap(allowedDays));
  const united = { ...hull(all), weekdays: [...days].map(weekdayOf), dated: true };
  return allowedDays(united).length === days.size ? united : undefined;
}

function narrow(state: SettledDays, span: Span, weekdays: number[], choice: Choice): SettledDays {
  const next = { ...state, ...overlap(state, span), weekdays: state.weekdays.filter((day) => weekdays.includes(day)) };
  const isPossible =
    next.from < next.to &&
    next.weekdays.length > 0 &&
    (next.to - next.from === Infinity || allowedDays(next).length > 0);
  return isPossible ? { ...next, used: [...state.used, ...choice.parts] } : state;
}

function exclude(state: SettledDays, choice: Choice, today: number): SettledDays {
  const without = (weekdays: number[]) => EVERY_WEEKDAY.filter((day) => !weekdays.includes(day));
  if (!choice.dated && choice.weekdays && !choice.week) return narrow(state, ALWAYS, without(choice.weekdays), choice);
  const ruledOut = allowedDays({ ...choice, ...overlap(state, choice) });
  const isSolid = ruledOut.length === daysOf(overlap(state, choice)).length;
  if (isSolid && choice.from <= Math.max(state.from, today))
    return narrow(state, { from: choice.to, to: Infinity }, EVERY_WEEKDAY, choice);
  if (isSolid && choice.to >= state.to)
    return narrow(state, { from: -Infinity, to: choice.from }, EVERY_WEEKDAY, choice);
  return state.to - state.from <= 7 ? narrow(state, ALWAYS, without(ruledOut.map(weekdayOf)), choice) : state;
}

function demand(choices: Choice[], today: number): SettledDays {
  let state: SettledDays = { ...ALWAYS, weekdays: EVERY_WEEKDAY, isWish: false, used: [] };
  const wanted = choices.filter(({ negated }) => !negated);
  const periods = wanted.filter(({ dated }) => dated);
  const named = wanted.filter(({ dated }) => !dated);
  const fromToday = (span: Span) => (span.from === -Infinity ? span : overlap(span, { from: today, to: Infinity }));
  for (const period of periods) {
    const span = named.length > 0 ? (period.week ?? period) : period;
    state = narrow(state, fromToday(span), period.weekdays ?? EVERY_WEEKDAY, period);
  }
  for (const choice of named) {
    const { weekdays = EVERY_WEEKDAY } = choice;
    if (periods.length > 0) state = narrow(state, choice.week ?? ALWAYS, weekdays, choice);
    // Alone, "after Tuesday" is a bound and rules out no weekday.
    else state = narrow(state, fromToday(choice), choice.bound ? EVERY_WEEKDAY : weekdays, choice);
  }
  // "Next week on Tuesday" is that one day.
  const days = allowedDays(state);
  const [first = 0, last = 0] = [days[0], days.at(-1)];
  if (named.some(({ to, bound }) => bound || to < Infinity) && days.length === last - first + 1)
    state = { ...state, from: first, to: last + 1 };
  return choices.filter(({ negated }) => negated).reduce((before, choice) => exclude(before, choice, today), state);
}

/** A wish inside a demanded period can only be given as weekdays, so it must be the only limit on them. */
function prefer(demanded: SettledDays, choices: Choice[], today: number): SettledDays {
  const wished = demand(choices, today);
  if (demanded.used.length === 0) return { ...wished, isWish: true };
  const fitsWeekdays = demanded.to - demanded.from <= 7 || choices.every(({ wish, dated }) => !wish || !dated);
  if (limitsWeekdays(demanded) || !fitsWeekdays || wished.used.length === demanded.used.length) return demanded;
  const days = allowedDays(wished);
  const weekdays = days.length > 0 ? days.map(weekdayOf) : wished.weekdays;
  return { ...demanded, weekdays, isWish: true, used: wished.used };
}

/** Combines every mention of days. One that contradicts the others, or that a request cannot express, stays unused. */
export function settleDays(parts: Part<'days'>[], today: number): SettledDays {
  const choices = chains(parts).flatMap(([first, ...others]): Choice[] => {
    const united = unite([first.days, ...others.map(({ days }) => days)], today);
    return united ? [{ ...united, parts: [first, ...others], negated: !!first.negation, wish: !!first.wish }] : [];
  });
  const demanded = demand(
    choices.filter(({ wish }) => !wish),
    today,
  );
  const settled = choices.some(({ wish }) => wish) ? prefer(demanded, choices, today) : demanded;
  return {
    ...settled,
    weekdays: EVERY_WEEKDAY.filter((day) => !limitsWeekdays(settled) || settled.weekdays.includes(day)),
  };
}
