import { WINDOWS_TO_IANA_MAP } from 'windows-iana';
import { isZone, offsetAt } from '../../time/zones.ts';
import { parseOffset } from './values.ts';

const AREAS = ['Europe', 'Asia', 'US', 'Canada', 'America', 'Australia', 'Africa', 'Pacific', 'Atlantic', 'Indian'];
const STATED_OFFSET = /^\(?(?:(?:UTC|GMT) ?([+-][\d:.]+)?|([+-][\d:]+))(?:\) ?(.*))?$/i;
const MAX_PLACES = 6;
const [WINTER, SUMMER] = [Date.UTC(2026, 0, 15), Date.UTC(2026, 6, 15)];

/** `Intl` accepts some of these, but not as people mean them: BST is Dhaka to it, and EST has no summer time. */
export const isAbbreviation = (name: string): boolean => /^[a-z]{3}$/i.test(name);
export const isAmbiguous = (name: string): boolean => isAbbreviation(name) && !/^(UTC|GMT|[CEMW]ET)$/i.test(name);

/** Also finds the name behind a vendor's prefix, as in `/mozilla.org/20070129_1/Europe/Oslo`. */
export function ianaZone(name: string): string | undefined {
  const path = name.split('/');
  const candidates = new Set([name, path.slice(-3).join('/'), path.slice(-2).join('/')]);
  // Newer engines also take an offset for a zone, and a stored schedule has to work in older ones.
  return [...candidates].find((candidate) => /^[a-z]/i.test(candidate) && isZone(candidate));
}

export function windowsZone(name: string): string | undefined {
  const wanted = name.toLowerCase().replace(/ (daylight|summer) time/, ' standard time');
  const entry = WINDOWS_TO_IANA_MAP.find((row) => row.territory === '001' && row.windowsName.toLowerCase() === wanted);
  return entry?.iana.find(isZone);
}

/** Splits `GMT+0200` or `(UTC+01:00) Amsterdam, Berlin` into its offset and the places after it. */
export function statedOffset(name: string): { offset: number; places: string } | undefined {
  const match = STATED_OFFSET.exec(name);
  const offset = match ? parseOffset(match[1] ?? match[2] ?? '+0') : undefined;
  return offset === undefined ? undefined : { offset, places: match?.[3] ?? '' };
}

/** Outlook's display names list places. The first that is a zone with the stated standard offset is the one. */
export function displayNameZone(name: string): string | undefined {
  const stated = statedOffset(name);
  const places = stated?.places ?? (/ Time \(/i.test(name) ? name : '');
  return places
    .split(/[,:;/]/, MAX_PLACES)
    .map((place) => place.replace(/( Time)? \(.*/i, '').trim())
    .filter((place) => /^[a-z][a-z' -]+$/i.test(place))
    .flatMap((place) => [
      windowsZone(`${place} Standard Time`),
      ...AREAS.map((area) => `${area}/${place.replaceAll(' ', '_')}`),
    ])
    .find((zone) => zone !== undefined && isZone(zone) && (!stated || standardOffset(zone) === stated.offset));
}

const standardOffset = (zone: string): number => Math.min(offsetAt(WINTER, zone), offsetAt(SUMMER, zone));
