import { inDays, ZONE } from '../../e2e/support/calendars.ts';
import { links, personOf } from '../../src/agent/links/link.ts';
import { logEntries } from '../../src/agent/log.ts';
import { meetings, type Meeting } from '../../src/agent/meetings/meeting.ts';
import { newMeetingId } from '../../src/agent/meetings/proposing.ts';
import type { Step } from '../../src/agent/step.ts';
import { sortable } from '../../src/agent/store/table.ts';
import type { Interval } from '../../src/time/intervals.ts';
import { DAY, HOUR, MINUTE } from '../../src/time/units.ts';

export const HEAVY = { people: 500, meetings: 5000, coming: 200, logEntries: 50_000 };

const MEETING_HOURS = [9, 12, 15];

export const slotAt = (days: number, hour: number): Interval => [inDays(days, hour), inDays(days, hour) + 30 * MINUTE];

const cycled = <T>(list: T[], index: number): T => list[index % list.length]!;

function moved({ guests, ...meeting }: Meeting, id: string, linkId: string, slot: Interval): Meeting {
  const { latest, agreed, ...guest } = guests[0]!;
  const terms = { latest: { ...latest, slots: [slot] as const }, agreed: agreed && { ...agreed, slot } };
  return { ...meeting, id, guests: [{ ...guest, ...terms, linkId, meetingId: id }] };
}

/** Copies the meetings and log entries that real exchanges have left, to other people and other days. */
export async function addHistory(step: Step): Promise<void> {
  const [people, agreed, logged] = await Promise.all([step.list(links), step.list(meetings), step.list(logEntries)]);
  const ids = Array.from({ length: HEAVY.meetings - agreed.length }, (_, index) => {
    const days = Math.floor((HEAVY.coming - 1 - index) / MEETING_HOURS.length);
    // None today, so that the count of coming ones does not depend on the hour.
    const slot = slotAt(days < 0 ? days : days + 1, cycled(MEETING_HOURS, index));
    const meeting = moved(cycled(agreed, index), newMeetingId(step), cycled(people, index).id, slot);
    step.put(meetings, meeting);
    return meeting.id;
  });
  const models = logged.filter(({ meeting }) => meeting);
  for (let index = 0; index < HEAVY.logEntries - logged.length; index++) {
    const at = step.now - DAY - index * 45 * MINUTE;
    const about = { person: personOf(cycled(people, index % ids.length)), meeting: cycled(ids, index) };
    step.put(logEntries, { ...cycled(models, index), ...about, id: sortable(at), at, unseen: undefined });
  }
}

/** 10,000 events and 300 weekly series, from nine years ago to next year. All are over by 18:00. */
export function tenYearCalendar(): string {
  const today = Math.floor(Date.now() / DAY) * DAY;
  const stamp = (wall: number) => new Date(wall).toISOString().replace(/[-:]|\.000Z/g, '');
  function event(index: number, count: number, rule: string[]): string[] {
    const day = today + (Math.floor((index * 3653) / count) - 3288) * DAY;
    const start = day + 8 * HOUR + ((index * 7) % 18) * 30 * MINUTE;
    const times = [`DTSTART;TZID=${ZONE}:${stamp(start)}`, `DTEND;TZID=${ZONE}:${stamp(start + 45 * MINUTE)}`];
    return [
      'BEGIN:VEVENT',
      `UID:${count}-${index}@example.org`,
      ...times,
      ...rule,
      `SUMMARY:Event ${index}`,
      'END:VEVENT',
    ];
  }
  const events = (count: number, ...rule: string[]) =>
    Array.from({ length: count }, (_, index) => event(index, count, rule)).flat();
  const head = ['BEGIN:VCALENDAR', 'VERSION:2.0', 'PRODID:-//Parley bench//EN', 'X-WR-CALNAME:Ten years'];
  return [...head, ...events(10_000), ...events(300, 'RRULE:FREQ=WEEKLY;COUNT=26'), 'END:VCALENDAR', ''].join('\r\n');
}
