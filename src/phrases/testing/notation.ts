import { DAY } from '../../time/units.ts';
import { toWall } from '../../time/zones.ts';
import type { Context, Request } from '../request.ts';

/** Wednesday 10 March 2027, 10:00 in Berlin, where the clocks change on the 28th. */
export const CONTEXT: Context = {
  now: Date.parse('2027-03-10T10:00:00+01:00'),
  zone: 'Europe/Berlin',
  people: Object.entries({
    boris: ['Boris'],
    anna: ['Анна Смирнова'],
    julia: ['Julia Weber'],
    petr: ['Пётр Ильин'],
    lev: ['Lev'],
    lyuba: ['Любовь Орлова'],
    mum: ['Mum', 'Ирина Соколова'],
    dima: ['Dmitry Volkov'],
    masha: ['Мария'],
    john: ['John Smith'],
    kate: ['Kate'],
    sergey: ['Сергей Белов'],
    sergeyk: ['Sergei Kuznetsov'],
    olga: ['Olga'],
    will: ['Will Turner'],
    misha: ['Михаил'],
  }).flatMap(([id, names]) => names.map((name) => ({ id, name }))),
};

const clock = (minute: number): string =>
  `${Math.floor(minute / 60)}${minute % 60 ? `:${String(minute % 60).padStart(2, '0')}` : ''}`;

function date(time: number, daysLater = 0): string {
  const wall = new Date(toWall(time, CONTEXT.zone) + daysLater * DAY);
  const year = wall.getUTCFullYear() === 2027 ? '' : `.${wall.getUTCFullYear()}`;
  return `${wall.getUTCDate()}${wall.getUTCMonth() === 2 && !year ? '' : `.${wall.getUTCMonth() + 1}`}${year}`;
}

const minuteOfDay = (time: number): number => (toWall(time, CONTEXT.zone) % DAY) / 60_000;
const start = (time: number): string => `${date(time)}@${clock(minuteOfDay(time))}`;

function days({ from, to }: Request): string | undefined {
  if (from === undefined && to === undefined) return undefined;
  if ([from, to].some((time) => time !== undefined && minuteOfDay(time) !== 0)) return 'not whole days';
  const [first, last] = [from === undefined ? '' : date(from), to === undefined ? '' : date(to, -1)];
  return first === last ? `d${first}` : `d${first}-${last}`;
}

const USUAL_WINDOWS = { morning: 'h6-12', afternoon: 'h12-18', evening: 'h18-23' };

/**
 * A request in the notation of the phrase sets, which is the action, the people's ids, and then:
 *
 * - `60m` the length, `late10` the minutes late, `11@15:30` an exact start;
 * - `d15-21` the first and last day, in March unless written as `2.4`, and `w24` the weekdays;
 * - `afternoon` and `h15-24` the time of day and the window, which is left out where it is the usual one;
 * - `~days` and `~time` wishes, `[place]`, `"title"`, `?person` and `?time` questions, and `!` if words are unparsed.
 */
export function notate(request: Request): string {
  const { minutes, lateMinutes, at, weekdays, timeOfDay, place, title } = request;
  const window = request.window && `h${request.window.map(clock).join('-')}`;
  return [
    request.action,
    ...request.people.map(({ id }) => id),
    minutes && `${minutes}m`,
    lateMinutes && `late${lateMinutes}`,
    at && start(at),
    days(request),
    weekdays && `w${weekdays.join('')}`,
    request.daysAreWish && '~days',
    timeOfDay,
    window !== (timeOfDay && USUAL_WINDOWS[timeOfDay]) && (window ?? 'no window'),
    request.timeIsWish && '~time',
    place && `[${place}]`,
    title && `"${title}"`,
    ...request.questions.map(({ about }) => `?${about}`),
    request.unparsed.length > 0 && request.questions.length === 0 && '!',
  ]
    .filter(Boolean)
    .join(' ');
}
