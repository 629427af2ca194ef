import { expect, test } from 'vitest';
import { DAY, HOUR } from '../../time/units.ts';
import { clockOf } from './clock.ts';
import { readCalendar } from './read.ts';
import { bytesOf, calendar, component, event, outcomeOf } from './testing/calendars.ts';

const observance = (kind: string, start: string, from: string, to: string, ...more: string[]): string =>
  component(kind, `DTSTART:${start}`, `TZOFFSETFROM:${from}`, `TZOFFSETTO:${to}`, ...more);
const fixedZone = (name: string, offset: string): string =>
  component('VTIMEZONE', `TZID:${name}`, observance('STANDARD', '19700101T000000', offset, offset));
const likeBerlin = (name: string, year: string): string =>
  component(
    'VTIMEZONE',
    `TZID:${name}`,
    observance('STANDARD', `${year}0101T030000`, '+0200', '+0100', 'RRULE:FREQ=YEARLY;BYDAY=-1SU;BYMONTH=10'),
    observance('DAYLIGHT', `${year}0101T020000`, '+0100', '+0200', 'RRULE:FREQ=YEARLY;BYDAY=-1SU;BYMONTH=3'),
  );

/** Noon on 1 and 29 March, which lie on either side of the clock changes in Europe and North America. */
const noons = (tzid: string): string =>
  event(`DTSTART;TZID=${tzid}:20270301T120000`, 'DURATION:PT1H', 'RRULE:FREQ=WEEKLY;INTERVAL=4');

function reading(file: string): { starts: string; codes: string[] } {
  const { busy, codes } = outcomeOf(file, { zone: 'Asia/Tokyo', since: Date.UTC(2027, 0, 1) });
  return { starts: busy.map((text) => text.slice(6, 11)).join(' '), codes };
}

test.each([
  ['Europe/Berlin', '11:00 10:00'],
  ['/mozilla.org/20070129_1/Europe/Berlin', '11:00 10:00'],
  ['CET', '11:00 10:00'],
  ['W. Europe Standard Time', '11:00 10:00'],
  ['Eastern Daylight Time', '17:00 16:00'],
  ['"(UTC-05:00) Eastern Time (US & Canada)"', '17:00 16:00'],
  ['(UTC+01:00) Amsterdam, Berlin, Bern, Rome, Stockholm, Vienna', '11:00 10:00'],
  ['"(GMT) Greenwich Mean Time : Dublin, Edinburgh, Lisbon, London"', '12:00 11:00'],
  ['"(UTC-07:00) Arizona"', '19:00 19:00'],
  ['"(UTC+05:30) Chennai, Kolkata, Mumbai, New Delhi"', '06:30 06:30'],
  ['GMT+0200', '10:00 10:00'],
  ['UTC-03:30', '15:30 15:30'],
])('%s needs no definition', (tzid, starts) => {
  expect(reading(calendar(noons(tzid)))).toEqual({ starts, codes: [] });
});

test.each([
  ['Mars/Olympus', '03:00 03:00'],
  ['BST', '03:00 03:00'],
  ['"(UTC+03:00) Москва"', '09:00 09:00'],
])('%s is guessed and reported', (tzid, starts) => {
  expect(reading(calendar(noons(tzid)))).toEqual({ starts, codes: ['unknown-zone'] });
});

test.each(['0001', '1601', '1996'])("the file's definition from the year %s serves, even after its use", (year) => {
  expect(reading(calendar(noons('Custom'), likeBerlin('Custom', year)))).toEqual({ starts: '11:00 10:00', codes: [] });
});

test('a known name beats a stale definition, but an abbreviation or an offset does not', () => {
  expect(reading(calendar(fixedZone('Europe/Moscow', '+0400'), noons('Europe/Moscow'))).starts).toBe('09:00 09:00');
  expect(reading(calendar(fixedZone('IST', '+0200'), noons('IST'))).starts).toBe('10:00 10:00');
  expect(reading(calendar(likeBerlin('GMT+1', '1996'), noons('GMT+1'))).starts).toBe('11:00 10:00');
});

test('two calendars in a file may define one name differently', () => {
  const [east, west] = ['+0500', '-0500'].map((offset) => calendar(fixedZone('Custom', offset), noons('Custom')));
  expect(reading(`${east}${west}`).starts).toBe('07:00 17:00 07:00 17:00');
});

test('an unreadable definition is reported', () => {
  expect(reading(calendar(fixedZone('Custom', 'east'), noons('Custom'))).codes).toEqual(['unknown-zone']);
});

test('a defined zone agrees with the real one at every half hour of a year', () => {
  const { zones } = readCalendar(bytesOf(calendar(likeBerlin('Custom', '1601'), noons('Custom')))).schedule;
  const times = Array.from({ length: (365 * DAY * 2) / HOUR }, (_, index) => Date.UTC(2027, 0, 1) + (index * HOUR) / 2);
  const [defined, real] = [...zones, 'Europe/Berlin']
    .map(clockOf)
    .map((clock) => times.map((time) => [clock.fromWall(time), clock.toWall(time)]));
  expect(defined).toEqual(real);
});
