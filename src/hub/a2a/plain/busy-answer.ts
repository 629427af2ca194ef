import type { PlainSheet } from '../../../protocol/plain/device.ts';
import type { PlainOf } from '../../../protocol/plain/messages.ts';
import { clip, gaps, roundOutward, type Interval } from '../../../time/intervals.ts';
import { MINUTE, QUARTER_HOUR } from '../../../time/units.ts';

/** The past, the least notice and whatever the sheet does not cover are all simply busy. */
export function busyAnswer(
  { linkId, from, to }: PlainOf<'tp.availability.query'>,
  sheet: PlainSheet | undefined,
  now: number,
): PlainOf<'tp.availability.answer'> {
  const asked: Interval = [from, to];
  const tooSoon: Interval = [0, now + (sheet?.noticeMinutes ?? 0) * MINUTE];
  const unknown = gaps(sheet ? [[sheet.from, sheet.to]] : [], asked);
  const busy = clip(roundOutward([tooSoon, ...unknown, ...(sheet?.busy ?? [])], QUARTER_HOUR), asked);
  return { kind: 'tp.availability.answer', linkId, from, to, busy };
}
