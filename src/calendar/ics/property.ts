import ICAL from 'ical.js';
import { TIME_NAMES } from './names.ts';

export interface Property {
  /** In upper case. */
  name: string;
  /** As written, from the first semicolon on; see `parameter`. */
  parameters: string;
  value: string;
}

// Outlook leaves zone names such as "(UTC+01:00) Berlin" unquoted, so a time starts at the colon before its date.
const COLON_BEFORE_DATE = /:\s*\d{4}-?\d\d-?\d\d/;

function firstUnquotedColon(line: string, from: number): number {
  if (!line.includes('"')) return line.indexOf(':', from);
  let quoted = false;
  for (let index = from; index < line.length; index++) {
    if (line[index] === '"') quoted = !quoted;
    else if (line[index] === ':' && !quoted) return index;
  }
  return -1;
}

export function splitProperty(name: string, line: string): Property {
  let colon = name.length;
  if (line[colon] !== ':') {
    colon = TIME_NAMES.includes(name) && !line.includes('"') ? line.search(COLON_BEFORE_DATE) : -1;
    if (colon < 0) colon = firstUnquotedColon(line, name.length);
  }
  // With no colon, the rest stands as the value, so that the line is found unreadable rather than overlooked.
  if (colon < 0) return { name, parameters: '', value: line.slice(name.length) };
  return { name, parameters: line.slice(name.length, colon), value: line.slice(colon + 1).trim() };
}

type Parameters = Partial<Record<string, string | string[]>>;

// With no value types, ical.js leaves the value alone, rather than failing on the empty one that it is given here.
const PARAMETERS_ONLY = { ...ICAL.design.icalendar, value: {} };
// ical.js takes time in proportion to the square of a list's length.
const MAX_PARAMETERS_LENGTH = 2000;

function parseParameters(text: string): Parameters | undefined {
  if (text.length > MAX_PARAMETERS_LENGTH) return undefined;
  const tidied = text
    .trim()
    .replace(/;\s*(?=;|$)/g, '')
    .replace(/;\s*([\w-]+)\s*=\s*/g, ';$1=')
    .replace(/(;TZID=)([^";]+)/i, '$1"$2"');
  try {
    return (ICAL.parse.property(`X${tidied}:`, PARAMETERS_ONLY) as [string, Parameters])[1];
  } catch {
    return undefined;
  }
}

// Nearly every time in a file has one of the same few parameter lists.
const parsed = new Map<string, Parameters | undefined>();
const MAX_REMEMBERED = 256;

function parametersOf({ parameters }: Property): Parameters | undefined {
  const known = parsed.get(parameters);
  if (known) return known;
  if (parsed.size >= MAX_REMEMBERED) parsed.clear();
  const fresh = parseParameters(parameters);
  parsed.set(parameters, fresh);
  return fresh;
}

export const hasReadableParameters = (property: Property): boolean =>
  property.parameters === '' || parametersOf(property) !== undefined;

/** `name` is in lower case. */
export const parameter = (property: Property, name: string): string | undefined =>
  property.parameters === '' ? undefined : parametersOf(property)?.[name]?.toString().trim();

export const unescapeText = (text: string): string =>
  text.replace(/\\([\\;,:n])/gi, (_, character: string) => (/n/i.test(character) ? ' ' : character));
