import { comingMonth, monthOf, monthsAfter, oneDay, weekdayOf, weekOf } from './calendar.ts';
import { earliestOf, MONTH, monthNumber, NEXT, THIS } from './dates.ts';
import type { Days, Span } from './meaning.ts';
import { both, longest, map, maybeAfter, type Reader, rule, words } from './readers.ts';

const WEEK = '((work|working) week|week|(рабочей )?недел[яиею]|недельк[еу])';
const UNIT = '(?<unit>days?|weeks?|months?|fortnight|день|дня|дней|недел~|месяц~)';
const COUNT = '(?<count>\\d\\d?|an?|(a )?couple( of)?|(a )?few|пар[уыа]|нескольк~)';

function lengthInDays(today: number, count = '1', unit = ''): number {
  const times = Number(count) || (/couple|пар/.test(count) ? 2 : /few|нескольк/.test(count) ? 3 : 1);
  if (/^(month|месяц)/.test(unit)) return monthsAfter(today, times) - today;
  return times * (unit === 'fortnight' ? 14 : /^(week|недел)/.test(unit) ? 7 : 1);
}

const readWholePeriod: Reader<Span> = longest(
  rule(`${THIS} ${WEEK}`, (_, { today }) => weekOf(today)),
  // Said at the weekend, these are about the week ahead.
  rule('(during|in) the week(?! (of|after) )|на неделе', (_, { today }) => weekOf(today, weekdayOf(today) > 5 ? 1 : 0)),
  rule(`(${NEXT}|coming|upcoming|той) ${WEEK}`, (_, { today }) => weekOf(today, 1)),
  rule('week after next', (_, { today }) => weekOf(today, 2)),
  rule(`${THIS} (month|месяц~)`, (_, { today }) => monthOf(today)),
  rule(`${NEXT} (month|месяц~)`, (_, { today }) => monthOf(today, 1)),
  rule(`(in |(?<next>${NEXT}) )?(?<month>${MONTH})(?! (\\d\\d?th|i|we|be) )( месяце)?`, ({ next, month }, scene) =>
    comingMonth(monthNumber(month), next ? monthOf(scene.today).to : earliestOf(scene)),
  ),
);

/** The days of a week and of a month that each share covers, as offsets from its start. */
const SHARES: [pattern: string, ofWeek: [number, number], ofMonth: [number, number]][] = [
  ['early|start|beginning|начал[еоау]', [0, 3], [0, 10]],
  ['mid|middle|середин[еауы]', [1, 4], [10, 20]],
  ['late|end|back end|конц[еау]|конец', [3, 7], [20, 31]],
  ['1th half|перв(ой|ую|ая) половин~', [0, 3], [0, 15]],
  ['2th half|втор(ой|ую|ая) половин~', [3, 7], [15, 31]],
  ['1th week|перв(ой|ую|ая) недел~|первых числах', [0, 7], [0, 7]],
  ['2th week|втор(ой|ую|ая) недел~', [0, 0], [7, 14]],
  ['last week|последн~ (недел~|числах)', [0, 0], [-7, 31]],
  ['later|rest|remainder|остат~', [0, 7], [0, 31]],
];

const readImpliedPeriod = longest(
  readWholePeriod,
  rule(WEEK, (_, { today }) => weekOf(today)),
  rule('month|месяца', (_, { today }) => monthOf(today)),
);

const readShare = longest(
  ...SHARES.map(([pattern, ofWeek, ofMonth]) =>
    map(both(words(`(${pattern})( (of|in|on|на))?( the)?`), readImpliedPeriod), ([, { from, to }], { today }) => {
      const isWeek = to - from === 7;
      const [first, last] = isWeek ? ofWeek : ofMonth;
      const share = { from: (first < 0 ? to : from) + first, to: Math.min(to, from + last) };
      // On a Friday, «в начале недели» can only be about the next one.
      return isWeek && share.to <= today ? { from: share.from + 7, to: share.to + 7 } : share;
    }),
  ),
);

/** A share named apart from its week, as in «на следующей неделе, в начале». */
const readLooseShare = (pattern: string, weekdays: number[]) =>
  rule(`(${pattern})(?= (, |$|if |если ))`, (_, { line }) =>
    /week|недел/.test(line) ? { from: -Infinity, to: Infinity, weekdays } : undefined,
  );

/** A week, a month, a share of either, or days counted from today. */
export const readPeriod: Reader<Days> = maybeAfter(
  'the',
  longest<Days>(
    readWholePeriod,
    readShare,
    rule(
      `${THIS} (${WEEK} )?(or|and|или|и) (на |the )?${NEXT}( ${WEEK})?(?<=(week|недел\\S+)( \\S+){0,3})`,
      (_, { today }) => ({
        from: today,
        to: weekOf(today, 1).to,
      }),
    ),
    readLooseShare('в начале|at the start', [1, 2, 3]),
    readLooseShare('в конце|ближе к концу|towards the end', [4, 5, 6, 7]),
    rule(
      `(within( the next)?|(in|over|during) the (next|coming)|(next|coming)(?! (week|month) )|в течени[еи]( ближайш~| следующ~)?|ближайш~|следующие) (${COUNT} )?${UNIT}`,
      ({ count, unit = '' }, { today }) => {
        const days = lengthInDays(today, count ?? (/^(days|дней)$/.test(unit) ? 'few' : '1'), unit);
        return { from: today, to: today + days };
      },
    ),
    rule('на днях|ближайшие дни|1 of these days', (_, { today }) => ({ from: today, to: today + 3 })),
    ...[`(in|через) (${COUNT} )?${UNIT}( time)?`, `${COUNT} ${UNIT} from (now|today)`].map((pattern) =>
      rule(pattern, ({ count, unit = '' }, { today }) => {
        const day = today + lengthInDays(today, count, unit);
        return { ...oneDay(day), ...(/^(week|недел|fort)/.test(unit) && { week: weekOf(day) }) };
      }),
    ),
  ),
);
