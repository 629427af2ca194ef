import { is, type Part, TIMES } from '../grammar/meaning.ts';

export const isTiming = (part: Part | undefined): boolean => is(part, ...TIMES);

/** The run of parts between two pauses that holds `index`. The commas of a list do not end it. */
export function clauseAround(parts: readonly Part[], index: number): { before: Part[]; after: Part[] } {
  const isEnd = (part: Part, at: number) => is(part, 'pause') && !parts[at + 1]?.link;
  const start = parts.findLastIndex((part, at) => at < index && isEnd(part, at)) + 1;
  const end = parts.findIndex((part, at) => at > index && isEnd(part, at));
  return { before: parts.slice(start, index), after: parts.slice(index + 1, end < 0 ? undefined : end) };
}

/** Leaves the parts to be reported as unparsed. */
export function setAside(parts: readonly (Part | undefined)[]): void {
  for (const part of parts) if (part) Object.assign(part, { kind: 'stray' });
}
