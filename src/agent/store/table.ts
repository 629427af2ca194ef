export interface Table<T, Index extends string = never> {
  name: string;
  keyOf(record: T): string;
  /** The terms under which each index lists a record. */
  indexes: Record<Index, (record: T) => string[]>;
}

export const table = <T, Index extends string = never>(
  name: string,
  keyOf: (record: T) => string,
  indexes = {} as Record<Index, (record: T) => string[]>,
): Table<T, Index> => ({ name, keyOf, indexes });

/** A table with one record. */
export interface Single<T> extends Table<T> {
  initial: T;
}

export const single = <T>(name: string, initial: T): Single<T> => ({ ...table<T>(name, () => ''), initial });

/** `from <= term < to` */
export type Terms = readonly [from: string, to: string];

// Every character of a key or a term sorts between these two.
const FIRST = ' ';
const LAST = '~';

export const ALL: Terms = ['', LAST];
export const exactly = (term: string): Terms => [term, `${term}!`];
export const startingWith = (prefix: string): Terms => [prefix, prefix + LAST];

/** Spells a time so that it sorts as text. */
export const sortable = (time: number): string => String(Math.max(0, Math.floor(time))).padStart(16, '0');
export const after = (time: number): Terms => [sortable(time + 1), LAST];
export const until = (time: number): Terms => ['', sortable(time + 1)];

export const recordKey = (tableName: string, key: string): string => `${tableName}/${key}`;
export const indexPrefix = (tableName: string, index: string): string => `index/${tableName}.${index}/`;

export function indexKeys<T>({ name, indexes, ...rest }: Table<T, string>, record: T): string[] {
  return Object.entries(indexes).flatMap(([index, termsOf]) =>
    termsOf(record).map((term) => indexPrefix(name, index) + term + FIRST + rest.keyOf(record)),
  );
}
