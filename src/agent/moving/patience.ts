import { DAY, MINUTE } from '../../time/units.ts';

/** How a call to a former hub, which may be gone for good, has fared. */
export interface Tries {
  tries: number;
  dueAt: number;
}

/** About a month's worth. */
const MOST_TRIES = 40;

/** Undefined once it is time to give up. */
export function nextTry<Call extends Tries>(call: Call, now: number): Call | undefined {
  const { tries } = call;
  return tries < MOST_TRIES
    ? { ...call, tries: tries + 1, dueAt: now + Math.min(MINUTE * 2 ** tries, DAY) }
    : undefined;
}
