import type { Interval } from '../../time/intervals.ts';
import { DAY } from '../../time/units.ts';
import { useApp } from '../state/app-state.ts';
import { capitalized, localeFor } from '../state/locale.ts';

/** In the browser's own zone. Days are always spelt out, since the page may be left open or shown to someone. */
export function useGuestFormats() {
  const locale = localeFor(useApp((state) => state.language));
  const formatter = (options: Intl.DateTimeFormatOptions) => new Intl.DateTimeFormat(locale, options);
  const clock = formatter({ timeStyle: 'short' });

  function day(at: number): string {
    const year = Math.abs(at - Date.now()) > 180 * DAY ? 'numeric' : undefined;
    const spelt = formatter({ weekday: 'long', day: 'numeric', month: 'long', year }).format(at);
    // A line must not end between the day and its month.
    return capitalized(spelt.replace(/(\d) /, '$1\u00a0'));
  }

  const times = ([start, end]: Interval): string =>
    day(start) === day(end)
      ? clock.formatRange(start, end)
      : `${clock.format(start)} – ${end - start >= DAY ? `${day(end)}, ` : ''}${clock.format(end)}`;

  return {
    day,
    times,
    slot: (slot: Interval): string => `${day(slot[0])}, ${times(slot)}`,
    moment: (at: number): string => `${day(at)}, ${clock.format(at)}`,
    zone: formatter({ timeZoneName: 'longGeneric' })
      .formatToParts()
      .find(({ type }) => type === 'timeZoneName')?.value,
  };
}
