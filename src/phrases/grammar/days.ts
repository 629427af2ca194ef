import { coming, daysOf, EVERY_WEEKDAY, monthOf, weekdayOf, weekOf } from './calendar.ts';
import { dated, MONTH, monthNumber, readDate } from './dates.ts';
import type { Days, Meaning } from './meaning.ts';
import { readPeriod } from './periods.ts';
import { after, both, longest, map, maybeAfter, maybeBefore, type Reader, rule, words } from './readers.ts';
import { readTimes } from './times.ts';

const readAnchor = longest(readDate, readPeriod);
const INCLUSIVE = 'inclusive|включительно|at the latest';
const WEEK_OF = 'week (of|starting|beginning|commencing)';
const THROUGH = 'to|through|thru|until|-|по|до';

const LONGEST_RANGE = 330;

/** A deadline lies ahead, though one that passed this month is more likely a slip than a year away. */
const readDeadline: Reader<Days> = (scene, index) =>
  readAnchor({ ...scene, earliest: monthOf(scene.today).from }, index);

function startOf({ weekdays: [weekday] = [], week, from }: Days, today: number): number {
  return weekday && !week ? coming(weekday, today) : from;
}

function range(first: Days, last: Days, today: number): Days | undefined {
  const [firstWeekday, lastWeekday] = [first.weekdays?.[0], last.weekdays?.at(-1)];
  const from = startOf(first, today);
  const to = lastWeekday && !last.week ? coming(lastWeekday, from) + 1 : last.to;
  if (!Number.isFinite(to - from) || to <= from) return undefined;
  if (!firstWeekday || !lastWeekday || first.week || last.week) return { from, to };
  return { from, to, weekdays: daysOf({ from, to }).map(weekdayOf) };
}

/** The end is the first such date after the start, unless that is so far off that the two look swapped. */
function readRange(readFirst: Reader<Days>, link: string): Reader<Days> {
  const readLast = after(link, readAnchor);
  return (scene, index) => {
    const first = readFirst(scene, index);
    if (!first) return undefined;
    const earliest = startOf(first.value, scene.today);
    const following = readLast({ ...scene, earliest }, first.end);
    const last = following && following.value.from - earliest < LONGEST_RANGE ? following : readLast(scene, first.end);
    const value = last && range(first.value, last.value, scene.today);
    return last && value && { value, end: last.end };
  };
}

/** Everything on one side of a day. Named by the week, it also fits inside a period: "next week, after Tuesday". */
function bound(pattern: string, side: 'from' | 'to', edge: 'from' | 'to'): Reader<Days> {
  return map(after(pattern, side === 'to' ? readDeadline : readAnchor), (anchor, { today }) => {
    const day = anchor[edge];
    if (!Number.isFinite(day)) return undefined;
    const span = side === 'from' ? { from: day, to: Infinity } : { from: today, to: day };
    if (!anchor.weekdays || anchor.week) return span;
    const limit = day - weekOf(anchor.from).from;
    return { ...span, bound: true, weekdays: EVERY_WEEKDAY.filter((weekday) => weekday > limit === (side === 'from')) };
  });
}

const readDateRange = rule(
  `((from|between|со?|между) )?(the )?((?<before>${MONTH}) )?(?<first>\\d\\d?)(th)? (?<link>${THROUGH}|and|и|or|или) (the )?(?<last>\\d\\d?)(?<mark>th( числ~)?| числ~)?( (of )?(?<month>${MONTH}))?(?! ([ap]m|час~) )`,
  ({ before, first, last, link = '', mark, month = before }, scene) => {
    // Bare numbers are hours, except that «с 15 по 19» is said of dates.
    if (!month && !mark && link !== 'по') return undefined;
    if (/^(or|или)$/.test(link) && Number(last) !== Number(first) + 1) return undefined;
    const end = dated(scene, last, monthNumber(month));
    const extra = Number(last) - Number(first);
    return end && extra > 0 ? { from: end.from - extra, to: end.to } : undefined;
  },
);

const readAnyDays = longest<Days>(
  readAnchor,
  readDateRange,
  readRange(maybeAfter('from|со?', readAnchor), THROUGH),
  readRange(after('between|между', readAnchor), 'and|и'),
  // A date with no month may have passed while its week has not.
  rule(`${WEEK_OF} (the )?(?<date>\\d\\d?)th`, ({ date }, { today }) => {
    const day = dated({ today: weekOf(today).from }, date);
    return day && weekOf(day.from);
  }),
  map(after(WEEK_OF, readDate), ({ from }) => (Number.isFinite(from) ? weekOf(from) : undefined)),
  map(both(readAnchor, words('onwards?|or later|или позже')), ([{ from }]) => ({ from, to: Infinity })),
  // "Before the end of the week" includes that end, unlike "before Friday".
  bound(
    'by|until|up (to|until)|not? later than|on or before|к|по|не позже|не позднее|(before|до)(?= (the )?(end|конца) )',
    'to',
    'to',
  ),
  map(both(bound('до', 'to', 'to'), words('включительно')), ([days]) => days),
  bound('before|prior to|ahead of|до|раньше|перед', 'to', 'from'),
  bound('after|после|позже', 'from', 'to'),
  bound(
    'from|starting( from| on)?|not (before|until)|not? earlier than|со?|начиная со?|не раньше|не ранее',
    'from',
    'from',
  ),
  after('(ближе|поближе) к|по(?= \\S+(ам|ям|ным) )', readAnchor),
);

const readWholeDays = maybeBefore(readAnyDays, `${INCLUSIVE}|onwards?`);

export const readDays: Reader<Meaning> = (scene, index) => {
  const days = readWholeDays(scene, index);
  if (!days) return undefined;
  const times = readTimes(scene, index);
  const orHours =
    times?.end === days.end && times.value.kind === 'hours' && times.value.exact ? times.value : undefined;
  return { value: { kind: 'days', days: days.value, ...(orHours && { orHours }) }, end: days.end };
};
