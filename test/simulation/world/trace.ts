import { START, type Clock } from './clock.ts';

export type Trace = ReturnType<typeof createTrace>;

export function createTrace(clock: Clock) {
  const entries: { at: number; who: string; what: string | (() => string) }[] = [];
  const reached = new Set<string>();

  return {
    reached,
    reach: (what: string): void => void reached.add(what),
    /** A line can be a function, since most are never printed. Returns its place in the order of all events. */
    note: (who: string, what: string | (() => string)): number => entries.push({ at: clock.now(), who, what }),
    lines: (): string[] =>
      entries.map(({ at, who, what }) => {
        const seconds = ((at - START) / 1000).toFixed(3);
        return `${seconds.padStart(11)}  ${who.padEnd(8)} ${typeof what === 'string' ? what : what()}`;
      }),
  };
}

/** Enough of an id to tell it from the others in one run. */
export const short = (id = ''): string => id.replace(/^lk_/, '').slice(0, 5);
