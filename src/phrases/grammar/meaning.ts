import type { DayWindow, Person, TimeOfDay } from '../request.ts';

/** Days are counted from 1 January 1970, as the person's own calendar reads. `to` is exclusive; ends may be infinite. */
export interface Span {
  from: number;
  to: number;
}

export interface Days extends Span {
  /** Set when days are named by the week. The span is then only the nearest reading, which a stated period overrides. */
  weekdays?: number[];
  /** The week that "next Friday" or "in two weeks" points into. */
  week?: Span;
  /** The weekdays are those on one side of a named day, as in "after Tuesday". */
  bound?: boolean;
}

/** The minutes of the day that a clock time could mean: two for "seven", one for "7pm". */
export type Clock = number[];

export type Cue =
  /** The verbs. `search` asks for free time, `meet` for a meeting, and the object of `remove` or `block` decides. */
  | 'search'
  | 'meet'
  | 'meeting'
  | 'cancel'
  /** "Can't make" and "skip" cancel a meeting, but only rule out a day in a search. */
  | 'miss'
  | 'remove'
  | 'block'
  | 'revoke'
  | 'send'
  | 'arrived'
  | 'late'
  | 'tell'
  /** Asks for something that no action does, such as moving a meeting. */
  | 'unsupported'
  /** `not` negates what follows, and `unable` whatever its clause names. */
  | 'not'
  | 'unable'
  /** Opens a remark whose times are not, or not surely, the wanted ones: "I have a meeting at 3". */
  | 'busy'
  | 'wish'
  | 'or'
  | 'and'
  | 'pause'
  | 'pronoun'
  | 'filler'
  | 'unknown'
  /** Matters, but nothing here can use it, so it must not vanish into a place or a title as an unknown word may. */
  | 'stray';

/** Why a person is named, where the words around the name say so. */
export type Role =
  /** "With Anna", "to Anna" or «Анне», "tell Anna", "from Anna". */
  | 'company'
  | 'recipient'
  | 'told'
  | 'source'
  /** "Anna's lunch", "for Anna": she takes part only if nobody else is named. */
  | 'secondary'
  /** "About Anna", "Anna's contract", "his mum": never a party to the request. */
  | 'aside';

export type Meaning =
  | { kind: Cue }
  | { kind: 'person'; options: Person[]; inflected: boolean; role?: Role }
  | { kind: 'length'; minutes: number }
  /** `orHours` is the other reading of «с 10 по 12». */
  | { kind: 'days'; days: Days; orHours?: Meaning }
  | { kind: 'clock'; clock: Clock }
  | { kind: 'delay'; minutes: number }
  | { kind: 'daypart'; window: DayWindow; timeOfDay?: TimeOfDay }
  /** `exact` if the two ends could be those of the meeting itself, as in "2 to 3" but not "between 2 and 3". */
  | { kind: 'hours'; from?: Clock; to?: Clock; exact?: boolean }
  /** A `meal` limits the time, while `usual` only tells morning from evening. */
  | { kind: 'title'; meal?: DayWindow; usual?: DayWindow }
  | { kind: 'topic' }
  | { kind: 'file'; named: boolean }
  /** `skip` is the number of leading words that are not part of the place's name. */
  | { kind: 'place'; skip: number; host?: Person[] };

/** A run of words with one meaning. */
export type Part<Kind extends Meaning['kind'] = Meaning['kind']> = Meaning & {
  kind: Kind;
  start: number;
  end: number;
  /** Words that are used only if this part is: its negation, or the "or" that ties it to the part before. */
  negation?: Part;
  link?: Part;
  wish?: Part;
};

export const TIMES = ['days', 'clock', 'daypart', 'hours'] as const;

export const is = <Kind extends Meaning['kind']>(part: Part | undefined, ...kinds: Kind[]): part is Part<Kind> =>
  kinds.some((kind) => part?.kind === kind);

export const only = <Kind extends Meaning['kind']>(parts: readonly Part[], ...kinds: Kind[]): Part<Kind>[] =>
  parts.filter((part) => is(part, ...kinds));

export const has = (parts: readonly Part[], ...kinds: Meaning['kind'][]): boolean =>
  parts.some((part) => is(part, ...kinds));
