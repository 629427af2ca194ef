import { unwrap as bare, wrap as promised } from 'idb';
import { SECRETS_PREFIX, type Store, type Write } from '../agent/ports.ts';
import { withDatabase, type Database } from './database.ts';
import { unwrap, wrap, type Wrapped } from './vault.ts';

const isSecret = (key: string, value: unknown): boolean => value !== undefined && key.startsWith(SECRETS_PREFIX);

const revealed = (key: string, value: unknown): unknown => (isSecret(key, value) ? unwrap(value as Wrapped) : value);

const openForReading = (db: Database) => db.transaction('entries').store;
type Entries = ReturnType<typeof openForReading>;
let latest: { db: Database; store: Entries } | undefined;

/** A transaction costs more than a read, so reads share the last one for as long as it takes requests. */
function reading<T>(db: Database, read: (store: Entries) => Promise<T>): Promise<T> {
  try {
    if (latest?.db === db) return read(latest.store);
  } catch {
    // Only a request that throws tells that a transaction is no longer active.
  }
  latest = { db, store: openForReading(db) };
  return read(latest.store);
}

/** A cursor costs a round trip for each value, so it only finds where the last `limit` of them begin. */
async function readBackward(store: Entries, range: IDBKeyRange, limit?: number): Promise<unknown[]> {
  let cursor = await store.openKeyCursor(range, 'prev');
  if (!cursor) return [];
  cursor = limit ? await cursor.advance(limit) : null;
  return (await store.getAll(cursor ? IDBKeyRange.bound(cursor.key, range.upper, true, true) : range)).toReversed();
}

/** Each write is copied on the spot, so a large commit lets the page breathe after this many. */
const WRITES_IN_TASK = 250;

async function writeAll(db: Database, writes: Write[]): Promise<void> {
  const transaction = db.transaction('entries', 'readwrite', { durability: 'strict' });
  // The bare store, since a promise for each request would cost as much as the request.
  const store = bare(transaction.store);
  async function issue(): Promise<void> {
    for (const [index, [key, value]] of writes.entries()) {
      const request: IDBRequest = value === undefined ? store.delete(key) : store.put(value, key);
      if ((index + 1) % WRITES_IN_TASK === 0) await promised(request);
    }
  }
  const issuing = issue().catch((error: unknown) => {
    // A write that fails aborts the transaction, which then has the cause. One that throws on the spot does not.
    if (transaction.error) throw transaction.error;
    transaction.abort();
    throw error;
  });
  await Promise.all([transaction.done, issuing]);
}

export const indexedDbStore: Store = {
  async get(keys) {
    if (keys.length === 0) return [];
    const values = await withDatabase((db) => reading(db, (store) => Promise.all(keys.map((key) => store.get(key)))));
    return Promise.all(keys.map(async (key, index) => revealed(key, values[index])));
  },

  async range(from, to, { limit, reverse } = {}) {
    if (from >= to) return [];
    const range = IDBKeyRange.bound(from, to, false, true);
    const values = await withDatabase((db) =>
      reverse ? readBackward(openForReading(db), range, limit) : reading(db, (store) => store.getAll(range, limit)),
    );
    return from.startsWith(SECRETS_PREFIX) ? Promise.all(values.map((value) => unwrap(value as Wrapped))) : values;
  },

  async commit(writes) {
    // Encrypted first, because a transaction closes at the first `await` of anything else.
    const ready = await Promise.all(
      writes.map(async ([key, value]): Promise<Write> => [key, isSecret(key, value) ? await wrap(value) : value]),
    );
    await withDatabase((db) => writeAll(db, ready));
  },

  clear: () =>
    withDatabase(async (db) => {
      const { store, done } = db.transaction('entries', 'readwrite', { durability: 'strict' });
      await Promise.all([store.clear(), done]);
    }),
};
