import type { ScheduleBuilder } from './builder.ts';
import { UTC_CLOCK } from './clock.ts';
import { newestEdits } from './exceptions.ts';
import { type Entry, newest } from './families.ts';
import { addSeries } from './series.ts';
import { addSingle, startOf } from './single.ts';

// Matching costs the product of a family's versions, splits and exceptions, which in real files is tiny.
const MAX_MATCHES = 1_000_000;

const isEdit = ({ event }: Entry): boolean => event.recurrenceId !== undefined;
const isReadable = (entry: Entry): boolean => !entry.busy || startOf(entry) !== undefined;

function isTooTangled(masters: Entry[], edits: Entry[]): boolean {
  const parts = 1 + edits.filter(({ event }) => event.andFuture).length;
  const size = ({ event: { rules = [], dates = [], exceptDates = [], exceptRules = [] } }: Entry): number =>
    edits.length + rules.length + dates.length + exceptDates.length + exceptRules.length;
  return parts * masters.reduce((sum, master) => sum + size(master), 0) > MAX_MATCHES;
}

function addMaster(builder: ScheduleBuilder, master: Entry, edits: Entry[]): void {
  const { start, rules, dates, exceptDates } = master.event;
  if (start && (rules || dates || exceptDates || edits.length > 0)) addSeries(builder, master, start, edits);
  else addSingle(builder, master);
}

/** Adds the events that share a UID. */
export function addFamily(builder: ScheduleBuilder, family: Entry[]): void {
  const [only] = family;
  if (only && family.length === 1) return isEdit(only) ? addSingle(builder, only) : addMaster(builder, only, []);

  // An unreadable version is reported and replaces nothing, so the time that it would have moved stays busy.
  for (const entry of family) if (!isReadable(entry)) addSingle(builder, entry);
  const readable = family.filter(isReadable);
  const masters = newest(readable.filter((entry) => !isEdit(entry)));
  const edits = readable.filter(isEdit);

  const tangled = edits.length > 0 && isTooTangled(masters, edits);
  if (tangled) builder.warnings.add('damaged-event', only?.event.line);
  for (const master of masters) addMaster(builder, master, tangled ? [] : edits);
  if (!tangled && masters.some(({ event }) => event.start)) return;

  const orphans = newestEdits(edits, (id, owner) => (builder.zoneOf(id, owner).clock ?? UTC_CLOCK).fromWall(id.wall));
  for (const entry of orphans) addSingle(builder, entry);
}
