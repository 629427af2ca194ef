import type { Store, Write } from '../../../src/agent/ports.ts';
import type { DiskAccess } from './process.ts';

export type PhoneDisk = ReturnType<typeof createPhoneDisk>;

function frozen<T>(value: T): T {
  if (typeof value === 'object' && value !== null) Object.values(Object.freeze(value)).forEach(frozen);
  return value;
}

/** Values pass through JSON on the way in. They are frozen, so that reads can share them and need no copy. */
export function createPhoneDisk(onWrite: (write: Write) => void) {
  const values = new Map<string, unknown>();
  const keys: string[] = [];

  function placeOf(key: string): number {
    let [low, high] = [0, keys.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((keys[middle] ?? '') < key) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  function apply([key, value]: Write): void {
    if (value === undefined) {
      if (values.delete(key)) keys.splice(placeOf(key), 1);
      return;
    }
    if (!values.has(key)) keys.splice(placeOf(key), 0, key);
    values.set(key, typeof value === 'object' ? frozen(JSON.parse(JSON.stringify(value))) : value);
    onWrite([key, value]);
  }

  const keysIn = (from: string, to: string): string[] => keys.slice(placeOf(from), placeOf(to));
  const valuesAt = (wanted: string[]): unknown[] => wanted.map((key) => values.get(key));

  return {
    table: <T>(name: string) => valuesAt(keysIn(`${name}/`, `${name}/~`)) as T[],

    open: (access: DiskAccess): Store => ({
      get: (wanted) => access.read(() => valuesAt(wanted)),
      range: (from, to, { limit, reverse } = {}) =>
        access.read(() => valuesAt((reverse ? keysIn(from, to).toReversed() : keysIn(from, to)).slice(0, limit))),
      commit: (writes) => access.write(() => writes.forEach(apply)),
      clear: () => access.write(() => keys.toReversed().forEach((key) => apply([key, undefined]))),
    }),
  };
}
