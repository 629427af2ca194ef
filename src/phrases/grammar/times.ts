import type { DayWindow, TimeOfDay } from '../request.ts';
import { comingDate, weekdayOf } from './calendar.ts';
import { readDate } from './dates.ts';
import { type Face, readClock } from './clocks.ts';
import type { Meaning } from './meaning.ts';
import { after, both, longest, map, maybeAfter, maybeBefore, type Reader, rule, words } from './readers.ts';

export const hours = (from: number, to: number): DayWindow => [from * 60, to * 60];

const MORNING = hours(6, 12);
export const AFTERNOON = hours(12, 18);
export const EVENING = hours(18, 23);
export const LUNCH = hours(12, 14);

const DAYPARTS: [pattern: string, window: DayWindow, timeOfDay?: TimeOfDay][] = [
  [
    'mornings?|(?<!(i|here) )am(?! i )|before (lunch|lunchtime|noon|midday)|1th half of the day|утр(о|ом|ам|а|ечком|енн~)|поутру|с (самого )?утра(?! до )|до (обеда|полудня)|перед обедом|перв~ половин~ дня',
    MORNING,
    'morning',
  ],
  [
    'early (in the )?mornings?|1th thing( in the morning)?|before work|рано утром|ранним утром|(с утра|утром) пораньше|до работы|перед работой',
    hours(6, 10),
    'morning',
  ],
  ['late mornings?|поздним утром|ближе к (обеду|полудню)', hours(10, 12), 'morning'],
  ['mid mornings?', hours(9.5, 11.5), 'morning'],
  [
    'afternoons?|pm|after (noon|midday)|2th half of the day|днем|дневн~|после полудня|втор~ половин~ дня',
    AFTERNOON,
    'afternoon',
  ],
  ['after lunch|после обеда|послеобеденн~', hours(13, 18), 'afternoon'],
  ['early (in the )?afternoons?', hours(12, 15), 'afternoon'],
  ['mid afternoons?', hours(14, 16), 'afternoon'],
  [
    'late (in the )?afternoons?|(end of|late in) (the )?(working |work )?day|(конце|к концу) (рабочего )?дня',
    hours(15, 18),
    'afternoon',
  ],
  ['evenings?|eve|nights?|after (work|hours)|вечер(ом|ам|ком|ок|н~)?|после работы', EVENING, 'evening'],
  ['early (in the )?evenings?|ранним вечером|(ближе )?к вечеру|под вечер', hours(17, 20), 'evening'],
  ['late (in the )?evenings?|after dinner|поздн(о|им) вечером|вечером попозже|после ужина', hours(20, 23), 'evening'],
  [
    'lunch ?time|(around|during|at) lunch( break)?|lunch (break|hour)|middle of the day|в обед|в районе обеда|во время обеда|обеденн~ (время|перерыв)|середине дня',
    LUNCH,
  ],
  ['(during|in) the day|day ?time|(work|working|business|office) hours|рабоч~ (время|часы)', hours(9, 18)],
  ['до вечера', hours(0, 18)],
];

const ROUGHLY =
  'at about|at around|at exactly|at|around|about|в районе|примерно в|часов в|часа в|часиков в|часам к|около|в|во|к';
const clockOf = ({ clock }: Face): Meaning => ({ kind: 'clock', clock });

/** "Sat 8" is a time, unless the coming 8th is a Saturday. */
const readBareHour: Reader<Meaning> = (scene, index) => {
  const hour = Number(scene.tokens[index]?.word);
  const day = hour <= 12 && index > 0 ? readDate(scene, index - 1) : undefined;
  if (day?.end !== index || day.value.weekdays?.includes(weekdayOf(comingDate(scene.today, hour) ?? 0)))
    return undefined;
  return map(readClock, clockOf)(scene, index);
};

const readStart = longest<Meaning>(
  map(readClock, (read) => (read.sure ? clockOf(read) : undefined)),
  readBareHour,
  map(after('(does|do|say|try|is)(?= \\d+ (today|tomorrow|on|this|next|work|sound|ok))', readClock), clockOf),
  // «Назначь на три часа» may give the start or the length, unless one of the two is given elsewhere.
  rule('(?<=(назнач|запиш|отмен).*)на [2-4] часа', (_, { line }) =>
    /(в|со?|после|до) \d|\d:\d|минут|недел|утром|днем|вечером|на \d.* на \d/.test(line) ? undefined : { kind: 'stray' },
  ),
  // «Около часа» is a length, unlike «около часа дня».
  map(after(`(?!около (часа|\\S+ часов) (?!дня|утра|вечера))(${ROUGHLY})`, readClock), clockOf),
  // «На 2 часа» is a length, «на 11 часов» a start, and «на 12.04» a date.
  map(after('на(?! (час|[1-4] (час|ч )|\\d+\\.(0[1-9]|1[0-2]) ))', readClock), clockOf),
  map(after('(?<!(dinner|lunch|breakfast|table) )(for|starting)(?! (15|20) )( at)?', readClock), clockOf),
);

const between =
  (exact: boolean) =>
  ([from, to]: [Face, Face]): Meaning => ({ kind: 'hours', from: from.clock, to: to.clock, exact });
const readLimit = maybeAfter('about|around|примерно', readClock);

export const readTimes: Reader<Meaning> = longest<Meaning>(
  ...DAYPARTS.map(([pattern, window, timeOfDay]) =>
    rule<Meaning>(pattern, () => ({ kind: 'daypart', window, ...(timeOfDay && { timeOfDay }) })),
  ),
  maybeBefore(readStart, 'sharp|ish|ровно'),
  map(both(maybeAfter('from|at|со?|от|в', readClock), after('to|until|-|до|по', readClock)), between(true)),
  map(
    both(after('between|между|в (промежутке|интервале) (с|между|от)', readClock), after('and|to|-|и|до', readClock)),
    between(false),
  ),
  map(
    after(
      'after|from|past|not? earlier than|not (before|until)|nothing before|later than|(часов )?(после|со?)|начиная с|позже|не раньше|не ранее',
      maybeBefore(readLimit, 'onwards?'),
    ),
    ({ clock }) => ({ kind: 'hours', from: clock }),
  ),
  map(both(readClock, words('onwards?|or later|at the earliest|или позже')), ([{ clock }]) => ({
    kind: 'hours',
    from: clock,
  })),
  map(
    after(
      'before|prior to|by|until|up to|not? later than|not after|nothing after|earlier than|(часов )?до|раньше|не позже|не позднее',
      readLimit,
    ),
    ({ clock }) => ({ kind: 'hours', to: clock }),
  ),
);
