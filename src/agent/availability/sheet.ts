import type { MessageOf } from '../../protocol/messages.ts';
import { roundOutward, type Interval } from '../../time/intervals.ts';
import { ceilTo, DAY, floorTo, MINUTE, QUARTER_HOUR } from '../../time/units.ts';
import { requireLink, scopeRefusal, type Link } from '../links/link.ts';
import type { Step, View } from '../step.ts';
import { calendars } from './calendars.ts';
import { outsideHours, readOwnTime, takenTime, type OwnTime } from './own-time.ts';

export type Sheet = MessageOf<'tp.availability.answer'>;

export const SHEET_LENGTH = 90 * DAY;

export function sheetWindow(now: number): Interval {
  const from = floorTo(now, QUARTER_HOUR);
  return [from, from + SHEET_LENGTH];
}

/** Holds and unanswered proposals are left out, so that nothing said on one link shows on another. */
function sharedBusy(own: OwnTime, hours: Link['hours'], now: number): Interval[] {
  const past: Interval = [own.window[0], ceilTo(now, QUARTER_HOUR)];
  const taken = takenTime(own, ({ kind }) => kind === 'meeting');
  return roundOutward([past, ...taken, ...outsideHours(own, hours)], QUARTER_HOUR);
}

export type SheetMaker = (link: Link) => Promise<Sheet>;

/** Reads the person's time once, for as many links as the step has. */
export function sheetMaker(step: Step): SheetMaker {
  const window = sheetWindow(step.now);
  const load = () => Promise.all([readOwnTime(step, window), step.list(calendars)]);
  let loading: ReturnType<typeof load> | undefined;
  const busyBy: Partial<Record<Link['hours'], Interval[]>> = {};

  return async (link) => {
    const [own, known] = await (loading ??= load());
    const real = known.filter(({ kind }) => kind !== 'sample');
    return {
      kind: 'tp.availability.answer',
      linkId: link.id,
      byAgent: true,
      from: window[0],
      to: window[1],
      busy: (busyBy[link.hours] ??= sharedBusy(own, link.hours, step.now)),
      version: step.tick(),
      asOf: real.length > 0 ? floorTo(Math.min(...real.map(({ readAt }) => readAt)), MINUTE) : null,
      noticeMinutes: own.habits.noticeMinutes || undefined,
      zone: link.sharesZone ? own.zone : undefined,
    };
  };
}

/** Exactly the busy times that the link's sheet would give now; undefined where it has none. */
export async function sharedWith(
  view: View,
  linkId: string,
): Promise<{ window: Interval; busy: Interval[] } | undefined> {
  const link = await requireLink(view, linkId);
  if (scopeRefusal(link, 'mine', 'availability', view.now)) return undefined;
  const window = sheetWindow(view.now);
  return { window, busy: sharedBusy(await readOwnTime(view, window), link.hours, view.now) };
}
