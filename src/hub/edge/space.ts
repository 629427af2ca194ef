import { SECOND } from '../../time/units.ts';
import { StorageFull, type Storage } from '../storage/storage.ts';
import type { Meter } from './meter.ts';
import { MEGABYTE, type Limits } from './settings.ts';

/** Files stop first, so that messages still pass; then messages, so that links can still be made and ended. */
const SHARES = { files: 0.8, messages: 0.95, records: 1 };

export type BoundedStorage = Storage & { ensureRoomForFile(bytes: number): Promise<void> };

/** The same storage, which throws `StorageFull` for anything new once it holds as much as the operator allows. */
export function withinSpace(storage: Storage, limits: Limits, meter: Meter, now: () => number): BoundedStorage {
  const { records, queues, blobs } = storage;
  let measured = { at: -Infinity, used: Promise.resolve(0), added: 0 };

  async function ensureRoom(kind: keyof typeof SHARES, bytes = 0): Promise<void> {
    if (Math.abs(now() - measured.at) >= SECOND) measured = { at: now(), used: storage.usedBytes(), added: 0 };
    if ((await measured.used) + measured.added + bytes <= SHARES[kind] * limits.storedMegabytes * MEGABYTE) return;
    meter.refused('storedMegabytes');
    throw new StorageFull();
  }

  return {
    ...storage,
    ensureRoomForFile: (bytes) => ensureRoom('files', bytes),
    records: {
      ...records,
      put: (key, value, options) =>
        options.revision > 0
          ? records.put(key, value, options)
          : ensureRoom('records').then(() => records.put(key, value, options)),
    },
    queues: { ...queues, append: (queue, entry) => ensureRoom('messages').then(() => queues.append(queue, entry)) },
    blobs: {
      ...blobs,
      async put(blob, index, bytes) {
        await ensureRoom('files', bytes.length);
        measured.added += bytes.length;
        return blobs.put(blob, index, bytes);
      },
    },
  };
}
