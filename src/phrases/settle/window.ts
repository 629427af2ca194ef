import { type Clock, is, only, type Part } from '../grammar/meaning.ts';
import type { DayWindow, TimeOfDay } from '../request.ts';
import { chains } from './modifiers.ts';

interface SettledWindow {
  window?: DayWindow;
  timeOfDay?: TimeOfDay;
  isWish: boolean;
  used: Part[];
}

const MIDNIGHT = 24 * 60;
const middle = ([from, to]: DayWindow): number => (from + to) / 2;

/** The time of day that the phrase leans to, by naming it or a meal. */
export function leaningOf(parts: readonly Part[]): DayWindow | undefined {
  const wanted = parts.filter((part) => !part.negation);
  return (
    only(wanted, 'daypart')[0]?.window ??
    only(wanted, 'title')
      .map(({ meal, usual }) => meal ?? usual)
      .find(Boolean)
  );
}

/** With no leaning, nine to six are the daytime hours, and seven and eight could be either. */
export function likelyMinutes(clock: Clock, leaning: DayWindow | undefined): Clock {
  if (clock.length < 2) return clock;
  if (!leaning) return clock.filter((minute) => minute >= 7 * 60 && minute < 21 * 60);
  return clock.toSorted((a, b) => Math.abs(a - middle(leaning)) - Math.abs(b - middle(leaning))).slice(0, 1);
}

export function windowOf(part: Part<'daypart' | 'hours'>, leaning: DayWindow | undefined): DayWindow | undefined {
  if (is(part, 'daypart')) return part.window;
  const { from, to } = part;
  if (from && to) {
    const centre = leaning ? middle(leaning) : 14 * 60 + 1;
    const cost = (window: DayWindow) =>
      Math.abs(middle(window) - centre) + (window[1] - window[0] > 12 * 60 ? MIDNIGHT : 0);
    const windows = from.flatMap((start) => to.filter((end) => end > start).map((end): DayWindow => [start, end]));
    return windows.toSorted((a, b) => cost(a) - cost(b))[0];
  }
  const likely = likelyMinutes(from ?? to ?? [], leaning);
  // As a limit, seven in the morning would rule out nothing or everything.
  const [limit, other] = likely.length > 1 ? likely.filter((minute) => minute >= 8 * 60) : likely;
  if (limit === undefined || other !== undefined) return undefined;
  return from ? [limit, MIDNIGHT] : [0, limit];
}

/** Undefined if what is left is in two pieces. The night before a morning or after an evening does not count. */
const opposite = ([from, to]: DayWindow): DayWindow | undefined =>
  from <= 7 * 60 ? [to, MIDNIGHT] : to >= 22 * 60 ? [0, from] : undefined;

const shared = (a: DayWindow, b: DayWindow): DayWindow => [Math.max(a[0], b[0]), Math.min(a[1], b[1])];

function windowOfChain(chain: Part<'daypart' | 'hours'>[], leaning: DayWindow | undefined): DayWindow | undefined {
  const windows = chain.flatMap((part) => {
    const window = windowOf(part, leaning);
    const allowed = window && part.negation ? opposite(window) : window;
    return allowed ? [allowed] : [];
  });
  if (windows.length < chain.length) return undefined;
  const common = windows.reduce(shared);
  if (chain[0]?.negation || (common[0] < common[1] && !chain.some(({ link }) => is(link, 'or')))) return common;
  const [starts, ends] = [windows.map(([from]) => from), windows.map(([, to]) => to)];
  const hasGap = starts.some(
    (start) => start > Math.min(...starts) && !windows.some(([from, to]) => from < start && start <= to + 60),
  );
  return hasGap ? undefined : [Math.min(...starts), Math.max(...ends)];
}

/** Combines the limits on the time of day. A request holds one window, so a wish beside a demand stays unused. */
export function settleWindow(parts: readonly Part[]): SettledWindow {
  const limits = only(parts, 'daypart', 'hours');
  const isWish = limits.length > 0 && limits.every(({ wish }) => wish);
  const settled: SettledWindow = { isWish, used: [] };
  for (const chain of chains(limits.filter(({ wish }) => isWish || !wish))) {
    const own = windowOfChain(chain, leaningOf(parts));
    const window = own && shared(own, settled.window ?? own);
    if (!window || window[0] >= window[1] || window[1] > MIDNIGHT) continue;
    settled.window = window;
    settled.used.push(...chain);
    const [first, other] = chain;
    if (is(first, 'daypart') && first.timeOfDay && !first.negation && !other) settled.timeOfDay = first.timeOfDay;
  }
  return settled;
}
