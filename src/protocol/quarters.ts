import * as z from 'zod/mini';
import { sameInterval, type Interval } from '../time/intervals.ts';
import { DAY, QUARTER_HOUR } from '../time/units.ts';
import { fromBase64, toBase64 } from './bytes.ts';
import * as field from './fields.ts';

// Busy time as a bit for each quarter of an hour. Ninety days fit the smallest body, so a sheet's size says nothing of
// how busy its owner is.

const LONGEST = 96 * DAY;
/** Three bytes make four characters, so any text of whole groups decodes. */
const QUARTERS_IN_GROUP = 24;

export const quarters = field.base64(LONGEST / QUARTER_HOUR / 6).check(z.refine(({ length }) => length % 4 === 0));

function pack(busy: Interval[], [from, to]: Interval): string | undefined {
  if (to <= from || to - from > LONGEST) return undefined;
  const bytes = new Uint8Array(3 * Math.ceil((to - from) / QUARTER_HOUR / QUARTERS_IN_GROUP));
  let last = -1;
  for (const [start, end] of busy) {
    const [first, next] = [(start - from) / QUARTER_HOUR, (end - from) / QUARTER_HOUR];
    if (!Number.isInteger(first) || !Number.isInteger(next) || first <= last || next <= first || end > to)
      return undefined;
    for (let bit = first; bit < next; bit++) bytes[bit >> 3] = (bytes[bit >> 3] ?? 0) | (128 >> (bit & 7));
    last = next;
  }
  return toBase64(bytes);
}

let latest: { busy: Interval[]; window: Interval; text?: string } | undefined;

/** Undefined unless the bits would give exactly `busy` back. Another operator's agent may answer with any intervals. */
export function toQuarters(busy: Interval[], window: Interval): string | undefined {
  // Hundreds of links in a row get the very same busy times.
  if (latest?.busy !== busy || !sameInterval(latest.window, window))
    latest = { busy, window, text: pack(busy, window) };
  return latest.text;
}

export function fromQuarters(text: string, from: number): Interval[] {
  const bytes = fromBase64(text);
  const busy: [number, number][] = [];
  for (let bit = 0; bit < 8 * bytes.length; bit++) {
    if (!((bytes[bit >> 3] ?? 0) & (128 >> (bit & 7)))) continue;
    const [start, last] = [from + bit * QUARTER_HOUR, busy.at(-1)];
    if (last?.[1] === start) last[1] += QUARTER_HOUR;
    else busy.push([start, start + QUARTER_HOUR]);
  }
  return busy;
}
