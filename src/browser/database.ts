import { openDB, type DBSchema, type IDBPDatabase } from 'idb';
import { Refusal } from '../agent/refusal.ts';
import { StorageFailure } from './storage-failure.ts';

interface Schema extends DBSchema {
  /** The agent's records. */
  entries: { key: string; value: unknown };
  /** What belongs to this browser and not to the agent. */
  device: { key: string; value: unknown };
}

export type Database = IDBPDatabase<Schema>;

let opening: Promise<Database> | undefined;

function forget(): void {
  opening?.then((db) => db.close()).catch(() => undefined);
  opening = undefined;
}

function open(): Promise<Database> {
  return (opening ??= openDB<Schema>('parley', 1, {
    upgrade(db) {
      db.createObjectStore('entries');
      db.createObjectStore('device');
    },
    blocking: forget,
    terminated: forget,
  }));
}

/** Tries once more on a new connection, because Safari's can be dead after the app resumes. */
export async function withDatabase<T>(work: (db: Database) => Promise<T>): Promise<T> {
  for (let isRetry = false; ; isRetry = true) {
    try {
      return await work(await open());
    } catch (error) {
      if (error instanceof DOMException && error.name === 'QuotaExceededError')
        throw new StorageFailure('storage-full', error);
      forget();
      if (error instanceof DOMException && error.name === 'VersionError') throw new Refusal('newer-data');
      if (isRetry) throw new StorageFailure('storage-unavailable', error);
    }
  }
}
