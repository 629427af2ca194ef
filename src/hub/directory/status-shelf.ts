import { HubRefusal } from '../../protocol/device-api.ts';
import type { Json } from '../../protocol/data-integrity.ts';
import { MAX_CLOCK_SKEW } from '../../protocol/envelope.ts';
import { directoryRefusal } from '../../protocol/public/directory-client.ts';
import { readStatusList } from '../../trust/status-list.ts';
import { update, type Records } from '../storage/storage.ts';
import type { DirectoryConfig } from './config.ts';

interface StoredList {
  list: Json;
  issuedAt: number;
  /** The hub's latest restore when the list was put. */
  restoredAt?: number;
}

const keyOf = (issuer: string): string => `status-list.${issuer}`;

const RESTORED = keyOf('restored');

/**
 * A list in a backup lacks the revocations that came after it. So none is served after a restore, and since old lists
 * are public and anybody could put one back, only a list that is signed after `now` is taken.
 */
export async function withdrawStatusLists(records: Records, now: number): Promise<void> {
  await update<number>(records, RESTORED, () => ({ value: now }));
}

export type StatusShelf = ReturnType<typeof createStatusShelf>;

/** The status lists that this hub publishes for the issuers whom its operator named. */
export function createStatusShelf(
  { anchors = [], issuers = [] }: DirectoryConfig,
  records: Records,
  now: () => number,
) {
  const welcome = new Set([...anchors.map(({ key }) => key), ...issuers]);
  const lastRestore = async () => (await records.get<number>(RESTORED))?.value;
  return {
    async get(issuer: string): Promise<Json | undefined> {
      const stored = welcome.has(issuer) ? (await records.get<StoredList>(keyOf(issuer)))?.value : undefined;
      return stored && stored.restoredAt === (await lastRestore()) ? stored.list : undefined;
    },

    async put(issuer: string, list: Json): Promise<void> {
      if (!welcome.has(issuer)) {
        const advice = "The hub's operator has not listed this key in directory.anchors or directory.issuers.";
        throw new HubRefusal('unknown-issuer', advice);
      }
      const { key, issuedAt = Infinity } = (await readStatusList(list, [])) ?? {};
      if (key !== issuer || issuedAt > now() + MAX_CLOCK_SKEW) {
        throw new HubRefusal(
          'bad-request',
          'This is not a status list that the key has signed, or it is dated in the future.',
        );
      }
      const restoredAt = await lastRestore();
      if (restoredAt && issuedAt < restoredAt) {
        const advice = 'The hub was restored after this list was signed. Run "parley issuer publish" again.';
        throw new HubRefusal('old-version', advice);
      }
      await update<StoredList>(records, keyOf(issuer), (stored) => {
        if (stored && issuedAt < stored.issuedAt) throw directoryRefusal('old-version');
        return { value: { list, issuedAt, restoredAt } };
      });
    },
  };
}
