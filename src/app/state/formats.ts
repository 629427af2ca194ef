import { deviceZone } from '../../browser/platform.ts';
import type { Interval } from '../../time/intervals.ts';
import { DAY, HOUR, MINUTE } from '../../time/units.ts';
import { fromWall, startOfDay, toWall, wallDay, weekdayOfWall } from '../../time/zones.ts';
import { agent } from './agent.ts';
import { useApp } from './app-state.ts';
import { capitalized, localeFor } from './locale.ts';

type LocaleWithWeeks = Intl.Locale & { getWeekInfo?(): { firstDay: number }; weekInfo?: { firstDay: number } };

function createFormats(locale: string, zone: string) {
  const made = new Map<string, Intl.DateTimeFormat>();
  function formatter(options: Intl.DateTimeFormatOptions): Intl.DateTimeFormat {
    const key = JSON.stringify(options);
    const format = made.get(key) ?? new Intl.DateTimeFormat(locale, { timeZone: zone, ...options });
    made.set(key, format);
    return format;
  }
  const spell = (options: Intl.DateTimeFormatOptions) => (time: number) => formatter(options).format(time);
  const relative = new Intl.RelativeTimeFormat(locale, { numeric: 'auto' });
  const units: Record<string, Intl.NumberFormat> = {};
  const unit = (value: number, name: string) =>
    (units[name] ??= new Intl.NumberFormat(locale, { style: 'unit', unit: name, unitDisplay: 'short' })).format(value);
  const weeks = new Intl.Locale(locale) as LocaleWithWeeks;
  const firstWeekday = (weeks.getWeekInfo?.() ?? weeks.weekInfo)?.firstDay ?? 1;
  const time = spell({ timeStyle: 'short' });

  function day(at: number): string {
    const away = (wallDay(at, zone) - wallDay(agent.now(), zone)) / DAY;
    if (Math.abs(away) <= 1) return capitalized(relative.format(away, 'day'));
    const year = Math.abs(away) > 180 ? 'numeric' : undefined;
    return capitalized(formatter({ weekday: 'short', day: 'numeric', month: 'short', year }).format(at));
  }

  const times = ([start, end]: Interval): string =>
    wallDay(start, zone) === wallDay(end, zone)
      ? formatter({ timeStyle: 'short' }).formatRange(start, end)
      : `${time(start)} – ${end - start >= DAY ? `${day(end)}, ` : ''}${time(end)}`;

  return {
    zone,
    locale,
    time,
    day,
    times,
    slot: (slot: Interval): string => `${day(slot[0])}, ${times(slot)}`,
    moment: (at: number): string => `${day(at)}, ${time(at)}`,
    date: spell({ day: 'numeric', month: 'long', year: 'numeric' }),
    fullDay: (at: number) => capitalized(spell({ weekday: 'long', day: 'numeric', month: 'long' })(at)),
    weekday: spell({ weekday: 'short' }),
    dayNumber: spell({ day: 'numeric' }),
    timeIn: (at: number, timeZone: string): string =>
      formatter({ weekday: 'short', hour: 'numeric', minute: '2-digit', timeZone }).format(at),
    /** The days of an interval whose end is a midnight. */
    days: ([start, end]: Interval): string => formatter({ day: 'numeric', month: 'short' }).formatRange(start, end - 1),
    hourOfDay: (hour: number): string => formatter({ hour: 'numeric', timeZone: 'UTC' }).format(hour * HOUR),
    minuteOfDay: (minute: number): string => formatter({ timeStyle: 'short', timeZone: 'UTC' }).format(minute * MINUTE),
    // 5 January 1970 was a Monday.
    weekdayName: (weekday: number): string =>
      formatter({ weekday: 'short', timeZone: 'UTC' }).format((3 + weekday) * DAY),
    weekdays: Array.from({ length: 7 }, (_, index) => ((firstWeekday - 1 + index) % 7) + 1),
    startOfWeek: (at: number): number =>
      startOfDay(at, zone, -((weekdayOfWall(wallDay(at, zone)) - firstWeekday + 7) % 7)),
    list: (items: string[], type: Intl.ListFormatType = 'conjunction'): string =>
      new Intl.ListFormat(locale, { type }).format(items),

    length(minutes: number): string {
      const parts = [
        [Math.floor(minutes / 1440), 'day'],
        [Math.floor(minutes / 60) % 24, 'hour'],
        [minutes % 60, 'minute'],
      ] as const;
      return parts.flatMap(([value, name]) => (value > 0 ? [unit(value, name)] : [])).join(' ');
    },

    ago(at: number): string {
      const age = Math.max(0, agent.now() - at);
      if (age < MINUTE) return locale.startsWith('ru') ? 'только что' : 'just now';
      if (age < HOUR) return relative.format(-Math.floor(age / MINUTE), 'minute');
      return age < 2 * DAY
        ? relative.format(-Math.floor(age / HOUR), 'hour')
        : relative.format(-Math.floor(age / DAY), 'day');
    },

    /** For a `datetime-local` field; its first ten characters suit a `date` field. */
    toField: (at: number): string => new Date(toWall(at, zone)).toISOString().slice(0, 16),
    fromField(value: string): number | undefined {
      const wall = Date.parse(`${value.length > 10 ? value : `${value}T00:00`}Z`);
      return Number.isNaN(wall) ? undefined : fromWall(wall, zone);
    },
  };
}

export type Formats = ReturnType<typeof createFormats>;

const known = new Map<string, Formats>();

export function useFormats(): Formats {
  const language = useApp((state) => state.language);
  const zone = useApp((state) => state.profile?.zone) ?? deviceZone();
  const formats = known.get(language + zone) ?? createFormats(localeFor(language), zone);
  known.set(language + zone, formats);
  return formats;
}
