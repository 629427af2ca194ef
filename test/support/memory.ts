import type { Store } from '../../src/agent/ports.ts';

/** A store that a property test can put back as it was, so that no run has to link its people again. */
export function memoryStore(): Store & { checkpoint(): () => void } {
  let entries = new Map<string, string>();
  const read = (key: string): unknown => (entries.has(key) ? JSON.parse(entries.get(key) ?? '') : undefined);
  return {
    get: async (keys) => keys.map(read),
    async range(from, to, { limit, reverse } = {}) {
      const keys = [...entries.keys()].filter((key) => from <= key && key < to).toSorted();
      return (reverse ? keys.toReversed() : keys).slice(0, limit).map(read);
    },
    async commit(writes) {
      for (const [key, value] of writes) {
        if (value === undefined) entries.delete(key);
        else entries.set(key, JSON.stringify(value));
      }
    },
    clear: async () => entries.clear(),
    checkpoint() {
      const saved = new Map(entries);
      return () => void (entries = new Map(saved));
    },
  };
}
