import { formatBasicTime } from '../time/rfc3339.ts';
import { DAY, HOUR, MINUTE } from '../time/units.ts';
import { wallDay, weekdayOfWall } from '../time/zones.ts';

export const SAMPLE_SEED_BYTES = 21;

const stamp = (wall: number): string => formatBasicTime(wall).replace('Z', '');

/** A made-up week that repeats, as an `.ics` file. Each byte of the seed places one event, so two people's weeks differ. */
export function sampleWeek(seed: Uint8Array, now: number, zone: string): string {
  const events = [...seed].flatMap((byte, index) => {
    const day = wallDay(now, zone) + (Math.floor(index / 3) - 7) * DAY;
    const partOfDay = index % 3;
    if (byte < 40 || (weekdayOfWall(day) > 5 && partOfDay !== 1)) return [];
    const start = day + (9 + partOfDay * 3.5) * HOUR + (byte % 4) * 30 * MINUTE;
    const end = start + (2 + ((byte >> 2) % 3)) * 30 * MINUTE;
    const times = [`DTSTART:${stamp(start)}`, `DTEND:${stamp(end)}`];
    return ['BEGIN:VEVENT', `UID:sample-${index}`, ...times, 'RRULE:FREQ=WEEKLY', 'END:VEVENT'];
  });
  return ['BEGIN:VCALENDAR', 'VERSION:2.0', ...events, 'END:VCALENDAR', ''].join('\r\n');
}
