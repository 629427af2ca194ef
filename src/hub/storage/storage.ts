import { DAY } from '../../time/units.ts';

// No call spans two keys, so that a cluster can provide the same. A write is durable once its promise resolves.
// Keys and queue names begin with a word and a dot that say what kind they are. A value's JSON stays under 900 kB.

export interface Stored<T> {
  value: T;
  revision: number;
}

export interface Records {
  get<T>(key: string): Promise<Stored<T> | undefined>;
  /** Writes only if the record is still at `revision`, which is 0 for one that must not exist. */
  put(key: string, value: unknown, options: { revision: number; expiresAt?: number }): Promise<boolean>;
}

export interface Entry<T> {
  position: number;
  value: T;
}

export interface NewEntry {
  /** Groups entries for `measure` and `purge`. */
  tag: string;
  /** An entry is dropped if one with this id is still queued, or was added within the duplicate window. */
  id: string;
  value: unknown;
  expiresAt: number;
}

export interface Amount {
  count: number;
  /** Of the values as they are stored, roughly. */
  bytes: number;
}

export interface Queues {
  append(queue: string, entry: NewEntry): Promise<'added' | 'duplicate'>;
  /** The oldest entries, past the position `after` if it is given. They stay until removed. */
  read<T>(queue: string, limit: number, after?: number): Promise<Entry<T>[]>;
  remove(queue: string, positions: number[]): Promise<void>;
  /** What waits in the queue, or under one tag in it. */
  measure(queue: string, tag?: string): Promise<Amount>;
  purge(queue: string, tag: string): Promise<void>;
  /** The queues that have entries. */
  names(prefix: string): Promise<string[]>;
}

/** A cluster's object store keeps nothing for longer. */
export const LONGEST_BLOB_LIFE = 90 * DAY;

export interface BlobRef {
  id: string;
  /** Part of its name, so that a blob expires even if the record that counted it is lost. */
  expiresAt: number;
}

/** Large values, in numbered parts. A write that finds no room throws `StorageFull`. */
export interface Blobs {
  /** Does nothing to a blob that exists. */
  create(blob: BlobRef): Promise<void>;
  /** False if the blob does not exist, so that a late part cannot bring a removed one back. */
  put(blob: BlobRef, index: number, bytes: Uint8Array): Promise<boolean>;
  get(blob: BlobRef, index: number): Promise<Uint8Array | undefined>;
  parts(blob: BlobRef): Promise<number[]>;
  remove(blob: BlobRef): Promise<void>;
}

export class StorageFull extends Error {}

/** Hints between hubs that something stored has changed. They are not kept, so the listener reads the storage. */
export interface Signals {
  /** Reaches the watchers on every hub, this one included. */
  send(topic: string): void;
  /** The listener is also called when signals may have been missed. Returns the function that stops it. */
  watch(topic: string, listener: () => void): () => void;
  isWatched(topic: string): Promise<boolean>;
}

/** Never rejects, and does no harm when nothing is due. */
export type Attend = (queue: string) => Promise<void>;

/** One hub at a time is in charge of a queue, and another takes over when it dies. */
export interface Duties {
  /** Attends to each queue of this kind that has entries, whenever this hub comes to be in charge of it. */
  assume(prefix: string, attend: Attend): Promise<void>;
  /** Has the hub in charge attend to the queue, and waits for that if it can. Never rejects. */
  call(queue: string): Promise<void>;
}

export interface Storage {
  records: Records;
  queues: Queues;
  blobs: Blobs;
  signals: Signals;
  duties: Duties;
  /** All that is stored, blobs included. It may be a little out of date. */
  usedBytes(): Promise<number>;
  /** Deletes what has expired. */
  sweep(): Promise<void>;
  close(): Promise<void>;
}

export interface Change<T> {
  value: T;
  expiresAt?: number;
}

/** Applies `change` until no other writer comes between the read and the write. Resolves to the value it was applied to. */
export async function update<T>(
  records: Records,
  key: string,
  change: (current: T | undefined) => Change<T> | undefined,
): Promise<T | undefined> {
  for (;;) {
    const stored = await records.get<T>(key);
    const next = change(stored?.value);
    if (!next) return stored?.value;
    const options = { revision: stored?.revision ?? 0, expiresAt: next.expiresAt };
    if (await records.put(key, next.value, options)) return stored?.value;
  }
}

/** Stores `fresh` unless something is there already. Resolves to whichever is there afterwards. */
export const storeOnce = async <T>(records: Records, key: string, fresh: T, expiresAt?: number): Promise<T> =>
  (await update<T>(records, key, (known) => (known ? undefined : { value: fresh, expiresAt }))) ?? fresh;

/** All of a queue past the position `after`, read a page at a time. */
export async function* entriesOf<T>(queues: Queues, queue: string, pageSize: number, after = 0) {
  for (let from: number | undefined = after; from !== undefined;) {
    const page: Entry<T>[] = await queues.read<T>(queue, pageSize, from);
    yield* page;
    from = page[pageSize - 1]?.position;
  }
}
