export interface Person {
  id: string;
  name: string;
}

export interface Context {
  /** An id may be listed twice, under its own name and a nickname. A request carries the entry listed first. */
  people: readonly Person[];
  now: number;
  zone: string;
}

export type Action = 'find' | 'propose' | 'cancel' | 'send' | 'arrived' | 'revoke' | 'unclear';
export type TimeOfDay = 'morning' | 'afternoon' | 'evening';
export type DayWindow = [fromMinuteOfDay: number, toMinuteOfDay: number];

export type Question =
  | { about: 'person'; word: string; options: Person[] }
  /** Each option is an exact start. */
  | { about: 'time'; word: string; options: number[] };

/** What a phrase asks for. A field that the phrase does not give is left out. */
export interface Request {
  action: Action;
  people: Person[];
  minutes?: number;
  /** `from` and `to` bound whole days in the person's zone, `to` exclusive. Either may come alone. */
  from?: number;
  to?: number;
  /** An exact start, which takes the place of the days and the window. */
  at?: number;
  timeOfDay?: TimeOfDay;
  window?: DayWindow;
  timeIsWish?: boolean;
  /** 1 for Monday to 7 for Sunday. */
  weekdays?: number[];
  /** Softens `weekdays` where they are given, and otherwise `from` and `to`. */
  daysAreWish?: boolean;
  place?: string;
  title?: string;
  lateMinutes?: number;
  /** Every word that was not used, as typed, with the `word` of each question. */
  unparsed: string[];
  questions: Question[];
}
