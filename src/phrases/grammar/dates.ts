import { coming, comingDate, oneDay, weekOf } from './calendar.ts';
import { HOURS, MINUTES } from './lengths.ts';
import type { Days } from './meaning.ts';
import { longest, type Reader, rule, type Scene, wholeWord } from './readers.ts';

const WEEKDAYS = [
  'mon(days?)?|понедельник~|пн|пон',
  'tue(s|sdays?)?|вторник~|вт',
  'wed(s|nesdays?)?|сред([аыуе]|ам|ой)|ср',
  'thu(rs?|rsdays?)?|четверг~|чт',
  'fri(days?)?|пятниц~|пятничн~|пт',
  'sat(urdays?)?|суббот~|сб',
  'sun(days?)?|воскрес~|вс',
];
const MONTHS = [
  'jan(uary)?|январ[ьяею]|янв',
  'feb(ruary)?|феврал[ьяею]|февр?',
  'mar(ch)?|март[аеу]?|мар',
  'apr(il)?|апрел[ьяею]|апр',
  'may|ма[йяею]',
  'june?|июн[ьяею]',
  'july?|июл[ьяею]',
  'aug(ust)?|август[аеу]?|авг',
  'sep(t|tember)?|сентябр[ьяею]|сент?',
  'oct(ober)?|октябр[ьяею]|окт',
  'nov(ember)?|ноябр[ьяею]|ноя',
  'dec(ember)?|декабр[ьяею]|дек',
];

const numberIn = (names: string[]) => {
  const patterns = names.map(wholeWord);
  return (word = ''): number => patterns.findIndex((pattern) => pattern.test(word)) + 1;
};
const weekdayNumber = numberIn(WEEKDAYS);
export const monthNumber = numberIn(MONTHS);

export const MONTH = `(${MONTHS.join('|')})`;
export const THIS = '(this|current|эт(от|а|у|о|и|ой|ом|ого|их)|текущ~)';
export const NEXT = '(next|following|следующ~|будущ~)';
const WEEKDAY = `(${WEEKDAYS.join('|')})`;
const COMING = '(this coming|coming|upcoming|ближайш~)';
const WEEKEND = '(weekends?|week end|выходн(ые|ых|ым|ой|ыми)|выхах|уик ?[еэ]нд~)';
const YEAR = '( (, )?(?<year>20\\d\\d)( года| г)?)?';
const DATE = '(?<date>\\d\\d?)(th)?';
const NO_UNIT = `(?! (${MINUTES}|${HOURS}|[ap]m|oclock) )`;

/** On 10 March, "5 March" is the one just past, and not that of next year. */
const RECENT_DAYS = 60;

type Outlook = Pick<Scene, 'today' | 'earliest'>;

export const earliestOf = ({ today, earliest }: Outlook): number => earliest ?? today - RECENT_DAYS;

export function dated(outlook: Outlook, date?: string, month?: number, year?: string): Days | undefined {
  const earliest = month ? earliestOf(outlook) : Math.max(outlook.today, earliestOf(outlook));
  const day = comingDate(earliest, Number(date), month, year ? 2000 + (Number(year) % 100) : undefined);
  return day === undefined ? undefined : oneDay(day);
}

function byWeekday(today: number, groups: Partial<Record<string, string>>): Days {
  const { name = '', next, soonest, later, each } = groups;
  const weekday = weekdayNumber(name);
  const weekdays = weekday ? [weekday] : [6, 7];
  if (each || /(days|ends|ам|ьям|ным)$/.test(name)) return { from: -Infinity, to: Infinity, weekdays };
  const week = next || later ? weekOf(today, later ? 2 : 1) : undefined;
  // On a Friday, "on Friday" is a week away: the nearer one is called "today".
  const from = weekday
    ? coming(weekday, week?.from ?? (soonest ? today : today + 1))
    : (week ?? weekOf(today)).from + 5;
  return { from, to: from + weekdays.length, weekdays, ...(week && { week }) };
}

const relative = (pattern: string, days: number) => rule(pattern, (_, { today }) => oneDay(today + days));

/** One day, or days named by the week. */
export const readDate: Reader<Days> = longest<Days>(
  relative('(later )?today|сегодня|сегодняшн~|(this|этим)(?= (morning|afternoon|evening|утром|вечером) )', 0),
  relative('tomorrow|завтра|завтрашн~( день| дня)?', 1),
  relative('(the )?day after tomorrow|после ?завтра|послезавтрашн~', 2),
  relative('послепослезавтра', 3),
  relative('a week (from )?tomorrow', 8),
  rule(
    `(the )?((?<next>${NEXT})|(?<soonest>${COMING}|${THIS})|(?<each>any|люб(ой|ую|ое|ые)))? ?(?<name>${WEEKDAY}|${WEEKEND})(?<later> after next)?`,
    (groups, { today }) => byWeekday(today, groups),
  ),
  rule(`a week (on|from) (?<name>${WEEKDAY})`, ({ name }, { today }) => oneDay(coming(weekdayNumber(name), today) + 7)),
  rule('week ?days?|(work|working|business) ?days?|будн~( день| дни| дням)?|рабоч~ (день|дни|дням)', () => ({
    from: -Infinity,
    to: Infinity,
    weekdays: [1, 2, 3, 4, 5],
  })),
  rule(`(the )?${DATE} (of )?(?<month>${MONTH})${YEAR}`, ({ date, month, year }, scene) =>
    dated(scene, date, monthNumber(month), year),
  ),
  rule(`(?<month>${MONTH}) (the )?${DATE}${NO_UNIT}${YEAR}`, ({ date, month, year }, scene) =>
    dated(scene, date, monthNumber(month), year),
  ),
  rule(
    `(the )?(?<! a )(?<date>\\d\\d?)(th( числ[оау])?| числ[оау])(?! (slot|time|meeting|call|1|week|half|floor|thing|${WEEKDAY} (of|in)) )`,
    ({ date }, scene) => dated(scene, date),
  ),
  rule('(?<year>\\d{4})-(?<month>0[1-9]|1[0-2])-(?<date>\\d\\d)', ({ date, month, year }, scene) =>
    dated(scene, date, Number(month), year),
  ),
  rule(
    `(?<date>\\d\\d?)\\.(?<month>0[1-9]|1[0-2])(\\.(?<year>(20)?\\d\\d))?${NO_UNIT}`,
    ({ date, month, year }, scene) => dated(scene, date, Number(month), year),
  ),
  rule('(?<a>[0-3]?\\d)/(?<b>[0-3]?\\d)(/(?<year>(20)?\\d\\d))?', ({ a, b, year }, scene) => {
    // In English 3/4 is March or April, depending on who writes it.
    if (Number(a) > 12 || a === b || /[а-я]/.test(scene.line))
      return Number(b) ? dated(scene, a, Number(b), year) : undefined;
    return Number(b) > 12 && Number(a) ? dated(scene, b, Number(a), year) : undefined;
  }),
);
