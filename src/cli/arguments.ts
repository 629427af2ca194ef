import { InvalidArgumentError } from 'commander';
import { commonScopes, SCOPES, type Scope } from '../protocol/scopes.ts';
import { parseTime } from '../time/rfc3339.ts';
import { isZone } from '../time/zones.ts';

export function timeArgument(text: string): number {
  const time = parseTime(text);
  if (time === undefined) throw new InvalidArgumentError('Give a time with its offset, as 2027-03-10T15:00:00+03:00.');
  return time;
}

export function zoneArgument(text: string): string {
  if (!isZone(text)) throw new InvalidArgumentError('Give an IANA time zone, as Europe/Moscow.');
  return text;
}

export const wholeNumberArgument =
  (least: number, most: number) =>
  (text: string): number => {
    const value = Number(text);
    if (/^\d+$/.test(text) && value >= least && value <= most) return value;
    throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
  };

export const repeatedArgument = (text: string, earlier: string[] = []): string[] => [...earlier, text];

export function scopesArgument(text: string): Scope[] {
  const names = text.split(',').map((name) => name.trim().toLowerCase());
  if (names.join() === '' || names.join() === 'none') return [];
  const scopes = commonScopes(names);
  if (scopes.length === new Set(names).size) return scopes;
  throw new InvalidArgumentError(`Give some of ${SCOPES.join(',')}, or none.`);
}

export function hoursArgument(text: string): { from: number; to: number } {
  const [, ...parts] = /^(\d\d?):([0-5]\d)[-–](\d\d?):([0-5]\d)$/.exec(text) ?? [];
  const [from, to] = [Number(parts[0]) * 60 + Number(parts[1]), Number(parts[2]) * 60 + Number(parts[3])];
  if (from < 24 * 60 && to <= 24 * 60 && from !== to) return { from, to };
  throw new InvalidArgumentError('Give hours as 09:00-21:00, or 00:00-24:00 for always.');
}

export const ORIGIN_HINT = 'Give an address with no path, as https://parley.example.org.';

export function originOf(text: string): string | undefined {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  return url && /^https?:$/.test(url.protocol) && url.pathname === '/' ? url.origin : undefined;
}

export function originArgument(text: string): string {
  const origin = originOf(text);
  if (origin === undefined) throw new InvalidArgumentError(ORIGIN_HINT);
  return origin;
}
