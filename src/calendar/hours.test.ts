import { expect, test } from 'vitest';
import { formatInterval } from '../time/rfc3339.ts';
import { DAY } from '../time/units.ts';
import { expandHours } from './hours.ts';

// Berlin skips from 02:00 to 03:00 on 28 March 2027 and goes back from 03:00 to 02:00 on 31 October, both at 01:00 UTC.
test.each([
  ['end in a skipped hour', '2027-03-28', 60, 150, ['00:00-01:00']],
  ['start in a skipped hour', '2027-03-28', 150, 240, ['01:00-02:00']],
  ['start in a repeated hour', '2027-10-31', 150, 240, ['00:30-01:00', '01:30-03:00']],
  ['lie after the change', '2027-10-31', 540, 1260, ['08:00-20:00']],
])('hours that %s follow the clock on the wall', (_name, date, from, to, expected) => {
  const open = expandHours({ days: [7], from, to }, [Date.parse(date), Date.parse(date) + DAY], 'Europe/Berlin');
  const clockTimes = open.map(formatInterval).map((ends) => ends.map((time) => time.slice(11, 16)).join('-'));
  expect(clockTimes).toEqual(expected);
});
