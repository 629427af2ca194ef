import { clockOf } from './clock.ts';
import type { Property } from './property.ts';
import type { Recurrences } from './recurrence.ts';
import { anchorRule, parseRule } from './rule.ts';
import type { ZoneTable } from './schedule.ts';
import { parseOffset, parsePeriod, splitList, UTC } from './values.ts';

/** The properties of each STANDARD and DAYLIGHT part of a VTIMEZONE. */
export type ZoneDefinition = Property[][];

interface Onset {
  at: number;
  before: number;
  after: number;
}

const YEARS_COVERED = [Date.UTC(1900, 0, 1), Date.UTC(2100, 0, 1)] as const;
const MAX_CHANGES = 2000;

function onsetsOf(observance: Property[], recurrences: Recurrences): Onset[] | undefined {
  const values = (name: string): string[] => observance.filter((each) => each.name === name).map((each) => each.value);
  const after = parseOffset(values('TZOFFSETTO')[0] ?? '');
  const before = parseOffset(values('TZOFFSETFROM')[0] ?? '') ?? after;
  const start = parsePeriod(values('DTSTART')[0] ?? '16010101')?.start;
  if (!start || before === undefined || after === undefined) return undefined;

  const times = [start.wall - before];
  for (const text of values('RDATE').flatMap(splitList)) {
    const date = parsePeriod(text)?.start;
    if (!date) return undefined;
    times.push(date.tzid === UTC ? date.wall : date.wall - before);
  }
  for (const text of values('RRULE')) {
    const written = parseRule(text);
    if (!written) return undefined;
    const rule = anchorRule(written, start, clockOf({ initial: before, changes: [] }));
    const walls = recurrences.between(rule, start.wall, YEARS_COVERED);
    if (typeof walls === 'string') return undefined;
    for (const wall of walls) times.push(wall - before);
  }
  return times.map((at) => ({ at, before, after }));
}

/** Lists the clock changes that a VTIMEZONE describes. Undefined if any part of it is unreadable. */
export function zoneTable(definition: ZoneDefinition, recurrences: Recurrences): ZoneTable | undefined {
  const onsets: Onset[] = [];
  for (const observance of definition) {
    const more = onsetsOf(observance, recurrences);
    if (!more || onsets.length + more.length > MAX_CHANGES) return undefined;
    onsets.push(...more);
  }
  const [first] = onsets.sort((a, b) => a.at - b.at);
  return first && { initial: first.before, changes: onsets.map(({ at, after }) => [at, after]) };
}

/** The same table for times from `since` on, and smaller. */
export function trimTable({ initial, changes }: ZoneTable, since: number): ZoneTable {
  const last = changes.findLastIndex(([at]) => at < since);
  return { initial: changes[last]?.[1] ?? initial, changes: changes.slice(last + 1) };
}
