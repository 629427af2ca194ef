import { MONTH } from './dates.ts';
import { MINUTES } from './lengths.ts';
import type { Clock } from './meaning.ts';
import { both, longest, map, type Reader, rule } from './readers.ts';

export interface Face {
  clock: Clock;
  /** False for a bare "3", which is a time only after a word such as "at". */
  sure: boolean;
}

const NOON = 12 * 60;
const HOUR = '(?<hour>[01]?\\d|2[0-4])';
const SMALL_HOUR = '(?<hour>1[0-2]|[1-9])';
const OCLOCK = '(час(а|ов|ам)?|ч)';
const NOT_A_COUNT = `(?! (${MINUTES}|hours?|hrs?|h|days?|weeks?|дней|недел~|числ~|people|человек~|${MONTH}(?! \\d\\d?(th)? (?![ap]m ))|and a half|с половиной) )`;

/** `offset` is added to the hour, and is negative for "ten to five". */
function face(hour: string | undefined, offset: number, sure: boolean): Face {
  const minute = Number(hour) * 60 + offset;
  if (Number(hour) > 12 || hour?.startsWith('0')) return { clock: [minute], sure };
  return { clock: [minute % NOON, (minute % NOON) + NOON], sure };
}

const minutesOf = (word = ''): number => Number(word) || (/^(half|пол)/.test(word) ? 30 : 15);

const readFace = longest<Face>(
  rule(`${HOUR}:(?<minute>[0-5]\\d)( часов)?`, ({ hour, minute }) => face(hour, Number(minute), true)),
  rule(`${HOUR}\\.(?<minute>[0-5]\\d)${NOT_A_COUNT}`, ({ hour, minute }) =>
    face(hour, Number(minute), !/^(0[1-9]|1[0-2])$/.test(minute ?? '')),
  ),
  rule(`${HOUR} (?<minute>0 0|(oh|0) \\d|[0-5]\\d)${NOT_A_COUNT}`, ({ hour, minute = '' }) =>
    face(hour, Number(minute.split(' ').at(-1)), /^(0 ?0|15|30|45)$/.test(minute)),
  ),
  rule(`${HOUR} - (?<minute>00|30|45)${NOT_A_COUNT}`, ({ hour, minute }) =>
    face(hour, Number(minute), minute === '00'),
  ),
  rule(`${HOUR} час(а|ов)? (?<minute>[0-5]\\d) минут~`, ({ hour, minute }) =>
    face(hour, Number(minute), Number(hour) > 5),
  ),
  rule(`(?!20[34])${HOUR}(?<minute>00|15|30|45)${NOT_A_COUNT}`, ({ hour, minute }) =>
    face(hour, Number(minute), (hour?.length ?? 0) > 1),
  ),
  rule(`${HOUR} (oclock|o clock|ish)`, ({ hour }) => face(hour, 0, true)),
  rule(`${HOUR}( ${OCLOCK}|${NOT_A_COUNT})`, ({ hour }) => face(hour, 0, false)),
  rule(`час (?<minute>[0-5]\\d)${NOT_A_COUNT}`, ({ minute }) => face('1', Number(minute), false)),
  rule('час(а|у|ом)?(?! (на |в )?\\d)', () => face('1', 0, false)),
  rule('(12 )?(noon|midday)|полдень|полудня|полудню', () => ({ clock: [NOON], sure: true })),
  rule('midnight|полночь|полуночи', () => ({ clock: [2 * NOON], sure: true })),
  rule(`((a )?(?<part>half|quarter|[12]?[05]) (${MINUTES} )?past|half) ${SMALL_HOUR}`, ({ part = 'half', hour }) =>
    face(hour, minutesOf(part), true),
  ),
  rule(`(a )?quarter after ${SMALL_HOUR}`, ({ hour }) => face(hour, 15, true)),
  // "5 to 6" and "10 to 12" are more often ranges, so they need an "at".
  rule(`(a )?(?<part>quarter|2[05]|(?<=at )(5|10))( ${MINUTES})? to ${SMALL_HOUR}`, ({ part, hour }) =>
    face(hour, -minutesOf(part), true),
  ),
  rule(`(?<part>пол|половин[аеуы]|четверть|четверти|\\d\\d?(?= минут))( минут)? ${SMALL_HOUR}th`, ({ part, hour }) =>
    face(hour, minutesOf(part) - 60, true),
  ),
  rule(`без (?<part>четверти|[12]?[05])( минут)? (${SMALL_HOUR}|час)`, ({ part, hour = '1' }) =>
    face(hour, -minutesOf(part), true),
  ),
);

const keep = (fits: (minute: number) => boolean) => (clock: Clock) => clock.filter(fits);

/** Twelve at night ends the day that is named, as midnight does. */
export const atNight = (clock: Clock): Clock =>
  clock.length > 1 && clock.some((minute) => minute < 60) ? [Math.min(...clock) + 2 * NOON] : clock;

const readHalfOfDay = longest<(clock: Clock) => Clock>(
  rule('am|in the morning|утра', () => keep((minute) => minute < NOON)),
  rule('pm|p|in the afternoon', () => keep((minute) => minute >= NOON)),
  rule('in the evening|вечера', () => (clock) => atNight(clock).filter((minute) => minute >= NOON)),
  rule('дня', () => keep((minute) => minute >= 10 * 60 && minute < 22 * 60)),
  rule(
    'at night|midnight|ночи|ночью',
    () => (clock) => atNight(clock).filter((minute) => minute < 6 * 60 || minute >= 18 * 60),
  ),
);

const readRealFace = map(readFace, (read) => (read.clock.every((minute) => minute <= 2 * NOON) ? read : undefined));

export const readClock: Reader<Face> = map(
  longest(
    readRealFace,
    map(both(readRealFace, readHalfOfDay), ([{ clock }, narrow]) => ({ clock: narrow(clock), sure: true })),
  ),
  (read) => (read.clock.length > 0 ? read : undefined),
);
