import type { Meaning } from './meaning.ts';
import { after, both, longest, map, maybeAfter, maybeBefore, type Reader, rule, words } from './readers.ts';

export const MINUTES = '(minutes?|mins?|m|минут~|мин|м)';
export const HOURS = '(hours?|hrs?|h|час|часа|часов|часик~|часок|часов(ую|ой|ая|ое)|ч)';
const AMOUNT = '(?<amount>\\d+(\\.\\d\\d?)?)';
const LONGEST = 24 * 60;

const fixed = (pattern: string, minutes: number) => rule(pattern, () => minutes);

const readMinutes = longest(
  rule(`(?<amount>\\d+) (ти |и )?${MINUTES}`, ({ amount }) => Number(amount)),
  rule('(?<amount>\\d+)(?= (late|behind) )', ({ amount }) => Number(amount)),
  rule('минут~ (на )?(?<amount>\\d+)', ({ amount }) => Number(amount)),
);

const readHours = longest(
  rule(`${AMOUNT} (х )?(full |whole )?${HOURS}`, ({ amount }) => Number(amount) * 60),
  rule(`(часа|часика|часов) (на )?${AMOUNT}`, ({ amount }) => Number(amount) * 60),
  rule(`(?<amount>\\d+) (and a half|с половиной|½|1/2) ${HOURS}`, ({ amount }) => Number(amount) * 60 + 30),
  fixed('(an? )?(full |whole )?(hour|hr)|час|часа|часик|часок|часов(ую|ой|ая|ое)', 60),
  fixed(`(a )?couple (of )?${HOURS}|пар[уаы] ${HOURS}|двухчасов~`, 120),
  fixed('трехчасов~', 180),
);

const readAmount = longest(
  readMinutes,
  readHours,
  map(both(readHours, maybeAfter('and|и', readMinutes)), ([hours, minutes]) => hours + minutes),
  map(both(readHours, words('and a half|с половиной')), ([hours]) => hours + 30),
  map(both(readHours, words('and a quarter|с четвертью')), ([hours]) => hours + 15),
  rule('(?<hours>[1-4]) (h|ч) (?<minutes>[1-5][05])', ({ hours, minutes }) => Number(hours) * 60 + Number(minutes)),
  rule('(an hour|час) (?<minutes>[1-5][05])', ({ minutes }) => 60 + Number(minutes)),
  fixed(`(half|½|1/2) (an? )?(hour|hr)|пол (часа|часика)|получасов~`, 30),
  fixed('(a )?quarter (of an )?hour|четверть часа|пятнадцатиминут~', 15),
  fixed('двадцатиминут~', 20),
  fixed('3 quarters of an hour', 45),
  fixed('полуторачасов~', 90),
);

const readLength = map(readAmount, (minutes) => (minutes >= 1 && minutes <= LONGEST ? Math.round(minutes) : undefined));

export const readLengths: Reader<Meaning> = longest<Meaning>(
  map(maybeBefore(readLength, 'or so|long|ish|max|tops'), (minutes) => ({ kind: 'length', minutes })),
  map(after('(in|через)( about| примерно)?', maybeBefore(readLength, 'time')), (minutes) => ({
    kind: 'delay',
    minutes,
  })),
  map(both(readLength, words('from now')), ([minutes]) => ({ kind: 'delay', minutes })),
  rule('(right )?now|(прямо )?сейчас', () => ({ kind: 'delay', minutes: 0 })),
);
