import { DAY, HOUR } from '../../src/time/units.ts';
import { fromWall, wallDay } from '../../src/time/zones.ts';

export const ZONE = 'Europe/Berlin';

/** An hour of the day that is `days` from today, in the phones' zone. */
export const inDays = (days: number, hour: number): number =>
  fromWall(wallDay(Date.now(), ZONE) + days * DAY + hour * HOUR, ZONE);

export const iso = (time: number): string => new Date(time).toISOString();

/** In the shape of a Google export, with one event every day for each pair of `HHMM` times. */
export function dailyCalendar(name: string, ...busy: [from: string, to: string][]): string {
  const events = busy.flatMap(([from, to], index) => [
    'BEGIN:VEVENT',
    `DTSTART;TZID=${ZONE}:20240108T${from}00`,
    `DTEND;TZID=${ZONE}:20240108T${to}00`,
    'RRULE:FREQ=DAILY',
    'DTSTAMP:20240101T090000Z',
    `UID:${index}-${from}@example.org`,
    'SEQUENCE:0',
    'STATUS:CONFIRMED',
    'SUMMARY:Physiotherapy',
    'LOCATION:Lindenstrasse 14',
    'TRANSP:OPAQUE',
    'END:VEVENT',
  ]);
  const head = [
    'BEGIN:VCALENDAR',
    'PRODID:-//Parley tests//EN',
    'VERSION:2.0',
    `X-WR-CALNAME:${name}`,
    `X-WR-TIMEZONE:${ZONE}`,
  ];
  return [...head, ...events, 'END:VCALENDAR', ''].join('\r\n');
}

// Within the default hours of 09:00–21:00, these two leave only 15:00–16:00 free for both.
export const ANNAS_CALENDAR = dailyCalendar('Studio', ['0900', '1500'], ['1800', '2100']);
export const BORISS_CALENDAR = dailyCalendar('Clinic', ['1600', '1830']);
