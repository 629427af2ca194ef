import type { Records } from '../storage.ts';
import { placeIn, tokensOf, type Cells } from './cells.ts';
import type { Layout } from './layout.ts';

export function createNatsRecords(layout: Layout, cells: Cells): Records {
  const placeOf = (key: string) => placeIn(layout.partitionOf(key).records, 'record', ...tokensOf(key));

  return {
    async get<T>(key: string) {
      const { value, revision } = await cells.read<{ value: T }>(placeOf(key));
      return value && { value: value.value, revision };
    },

    // With its key, of which the subject has only a digest, so that an operator can tell what a message is.
    async put(key, value, { revision, expiresAt }) {
      if (revision === 0) return !!(await cells.create(placeOf(key), { key, value }, expiresAt)).isNew;
      return !!(await cells.write(placeOf(key), { key, value }, { revision, expiresAt }));
    },
  };
}
