import { workingAlone } from '../../../src/hub/storage/storage-alone.ts';
import type { Blobs, Storage } from '../../../src/hub/storage/storage.ts';
import { DUPLICATE_WINDOW } from '../../../src/protocol/envelope.ts';
import type { DiskAccess } from './process.ts';

interface Row {
  queue: string;
  tag: string;
  id: string;
  position: number;
  /** Missing once it is removed. The row stays until the duplicate window ends. */
  json?: string;
  addedAt: number;
  expiresAt: number;
}

const noFiles = () => Promise.reject(new Error('the simulation sends no files'));
const blobs: Blobs = { create: noFiles, put: noFiles, get: noFiles, parts: noFiles, remove: noFiles };

export type HubDisk = ReturnType<typeof createHubDisk>;

export function createHubDisk(now: () => number) {
  const records = new Map<string, { json: string; revision: number; expiresAt: number }>();
  let rows: Row[] = [];
  let lastPosition = 0;

  function record(key: string) {
    const found = records.get(key);
    return found && found.expiresAt > now() ? found : undefined;
  }

  const waiting = (): Row[] => rows.filter(({ json, expiresAt }) => json !== undefined && expiresAt > now());
  const waitingIn = (name: string): Row[] => waiting().filter(({ queue }) => queue === name);

  function remove(queue: string, matches: (row: Row) => boolean): void {
    for (const row of waitingIn(queue).filter(matches)) {
      row.json = undefined;
      row.expiresAt = row.addedAt + DUPLICATE_WINDOW;
    }
  }

  const stored = ({ read, write }: DiskAccess): Omit<Storage, 'signals' | 'duties'> => ({
    records: {
      get: (key) =>
        read(() => {
          const found = record(key);
          return found && { value: JSON.parse(found.json), revision: found.revision };
        }),
      put: (key, value, { revision, expiresAt = Infinity }) =>
        write(() => {
          if ((record(key)?.revision ?? 0) !== revision) return false;
          records.set(key, { json: JSON.stringify(value), revision: revision + 1, expiresAt });
          return true;
        }),
    },
    queues: {
      append: (queue, { tag, id, value, expiresAt }) =>
        write(() => {
          if (rows.some((row) => row.id === id && row.queue === queue && row.expiresAt > now())) return 'duplicate';
          const json = JSON.stringify(value);
          rows.push({ queue, tag, id, json, expiresAt, position: ++lastPosition, addedAt: now() });
          return 'added';
        }),
      read: (queue, limit, after = 0) =>
        read(() =>
          waitingIn(queue)
            .filter(({ position }) => position > after)
            .slice(0, limit)
            .map(({ position, json = '' }) => ({ position, value: JSON.parse(json) })),
        ),
      remove: (queue, positions) => write(() => remove(queue, ({ position }) => positions.includes(position))),
      measure: (queue, tag) =>
        read(() => {
          const found = waitingIn(queue).filter((row) => row.tag === (tag ?? row.tag));
          return { count: found.length, bytes: found.reduce((sum, { json = '' }) => sum + json.length, 0) };
        }),
      purge: (queue, tag) => write(() => remove(queue, (row) => row.tag === tag)),
      names: (prefix) =>
        read(() => [...new Set(waiting().map(({ queue }) => queue))].filter((queue) => queue.startsWith(prefix))),
    },
    blobs,
    usedBytes: async () => 0,
    async sweep() {
      rows = rows.filter(({ expiresAt }) => expiresAt > now());
      for (const key of records.keys()) if (!record(key)) records.delete(key);
    },
    close: async () => undefined,
  });

  function open(access: DiskAccess): Storage {
    const storage = stored(access);
    return { ...storage, ...workingAlone(storage.queues) };
  }

  return {
    open,
    /** A device's list of senders is kept for weeks, and is nobody's message. */
    waiting: () => waiting().filter(({ queue }) => !queue.startsWith('senders.')),
    peek: <T>(key: string): T | undefined => JSON.parse(record(key)?.json ?? 'null') ?? undefined,
  };
}
