import type { Logger } from 'pino';
import { MAX_CLOCK_SKEW } from '../../protocol/envelope.ts';
import type { HeldList } from '../../protocol/public/directory-api.ts';
import { DAY } from '../../time/units.ts';
import { parseCredential, startOf } from '../../trust/credential.ts';
import { claimedSigner, type KnownKey } from '../../trust/signer.ts';
import { MAX_LIST_BYTES, readStatusList } from '../../trust/status-list.ts';
import { update, type Records } from '../storage/storage.ts';

/** As many of the largest lists as fit in one record. */
const LISTS_PER_ISSUER = 12;
const LIFETIME = 3 * 365 * DAY;

interface Kept {
  list: HeldList;
  issuedAt: number;
}

interface Dependencies {
  anchors: KnownKey[];
  records: Records;
  now: () => number;
  log: Logger;
}

const keyOf = (issuer: string): string => `status-seen.${issuer}`;

/**
 * Stores the newest list that each trusted issuer has had on another host, so that neither a restart nor another hub of
 * the cluster lets that host go back. Strangers' lists are not stored, and no issuer can push out another's.
 */
export function createNewestLists({ anchors, records, now, log }: Dependencies) {
  /** A fetched copy has its proof checked here once at most. */
  const offered = new WeakSet<HeldList>();

  async function keep(added: Kept, issuer: string, keys: KnownKey[]): Promise<void> {
    offered.add(added.list);
    // One from the future could never be outranked.
    if (added.issuedAt > now() + MAX_CLOCK_SKEW) return;
    if (Buffer.byteLength(JSON.stringify(added.list.credential)) > MAX_LIST_BYTES) return;
    if (!(await readStatusList(added.list.credential, keys))) return;
    await update<Kept[]>(records, keyOf(issuer), (all = []) => {
      const same = all.find(({ list }) => list.url === added.list.url);
      if (same && same.issuedAt >= added.issuedAt) return undefined;
      const value = [...all.filter((other) => other !== same), added].slice(-LISTS_PER_ISSUER);
      return { value, expiresAt: now() + LIFETIME };
    });
  }

  /** Gives `list`, or a later one from its issuer. `trusted` is the key whose credential named the list's address. */
  return async (list: HeldList, hints: KnownKey[], trusted?: KnownKey): Promise<HeldList> => {
    const keys = trusted ? [trusted] : [...anchors, ...hints];
    const credential = parseCredential(list.credential);
    const issuer = credential && claimedSigner(credential, keys);
    if (!issuer || 'problem' in issuer) return list;
    const issuedAt = startOf(credential);
    const kept = (await records.get<Kept[]>(keyOf(issuer.key)))?.value.find((one) => one.list.url === list.url);
    if (kept && kept.issuedAt >= issuedAt) return kept.issuedAt > issuedAt ? kept.list : list;

    const isAnchorsOwn = credential.id === list.url && anchors.some(({ key }) => key === issuer.key);
    if ((issuer.key === trusted?.key || isAnchorsOwn) && !offered.has(list)) {
      await keep({ list, issuedAt }, issuer.key, keys).catch((error: unknown) =>
        log.error({ err: error }, 'storing a status list failed'),
      );
    }
    return list;
  };
}
