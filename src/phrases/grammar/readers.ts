import type { Token } from '../words/tokens.ts';

/** A phrase laid out so that a regular expression can match whole words from any token on. */
export interface Scene {
  tokens: readonly Token[];
  line: string;
  offsets: number[];
  today: number;
  /** The first day that a date or a month can mean, where the words around it say so. */
  earliest?: number;
}

export interface Reading<T> {
  value: T;
  end: number;
}

export type Reader<T> = (scene: Scene, index: number) => Reading<T> | undefined;

export function createScene(tokens: readonly Token[], today: number): Scene {
  let line = '';
  const offsets = tokens.map(({ word }) => (line += `${word} `).length - word.length - 1);
  return { tokens, line, offsets, today };
}

/** In a pattern, `~` stands for any Russian ending. */
const compile = (pattern: string): string => `(?:${pattern.replaceAll('~', '[а-я]*')})`;

export const wholeWord = (pattern: string): RegExp => new RegExp(`^${compile(pattern)}$`);

export const amongWords = (pattern: string): RegExp => new RegExp(`(?<![^ ])${compile(pattern)}(?![^ ])`);

type Groups = Partial<Record<string, string>>;

/** Reads the words that match `pattern`, unless `build` refuses them by giving undefined. */
export function rule<T>(pattern: string, build: (groups: Groups, scene: Scene) => T | undefined): Reader<T> {
  const expression = new RegExp(`${compile(pattern)}(?= )`, 'y');
  return (scene, index) => {
    expression.lastIndex = scene.offsets[index] ?? scene.line.length;
    const match = expression.exec(scene.line);
    const value = match ? build(match.groups ?? {}, scene) : undefined;
    return match && value !== undefined ? { value, end: index + match[0].split(' ').length } : undefined;
  };
}

export const words = (pattern: string): Reader<true> => rule(pattern, () => true);

/** The reading that takes the most words, and of equals the first. */
export function longest<T>(...readers: Reader<T>[]): Reader<T> {
  return (scene, index) => {
    let best: Reading<T> | undefined;
    for (const read of readers) {
      const reading = read(scene, index);
      if (reading && reading.end > (best?.end ?? index)) best = reading;
    }
    return best;
  };
}

export function map<T, U>(read: Reader<T>, build: (value: T, scene: Scene) => U | undefined): Reader<U> {
  return (scene, index) => {
    const reading = read(scene, index);
    const value = reading && build(reading.value, scene);
    return reading && value !== undefined ? { value, end: reading.end } : undefined;
  };
}

export function both<A, B>(first: Reader<A>, second: Reader<B>): Reader<[A, B]> {
  return (scene, index) => {
    const a = first(scene, index);
    const b = a && second(scene, a.end);
    return a && b && { value: [a.value, b.value], end: b.end };
  };
}

export const after = <T>(pattern: string, read: Reader<T>): Reader<T> =>
  map(both(words(pattern), read), ([, value]) => value);

export const maybeAfter = <T>(pattern: string, read: Reader<T>): Reader<T> => longest(read, after(pattern, read));

export const maybeBefore = <T>(read: Reader<T>, pattern: string): Reader<T> =>
  longest(
    read,
    map(both(read, words(pattern)), ([value]) => value),
  );

/** Reads the longest entry of a comma-separated list of patterns. A comma that opens an alternative is a pause. */
export function anyOf<T>(list: string, value: T): Reader<T> {
  const entries = list.trim().split(/(?<![(|]),\s+/);
  // An alternation takes its first match and not its longest, so only single words can share an expression.
  const singleWords = entries.filter((entry) => !entry.includes(' ')).join('|') || '(?!)';
  return longest(
    ...[singleWords, ...entries.filter((entry) => entry.includes(' '))].map((pattern) => rule(pattern, () => value)),
  );
}
