import { createHash } from 'node:crypto';
import { MAX_CLOCK_SKEW } from '../../protocol/envelope.ts';
import { HubRefusal } from '../../protocol/device-api.ts';
import type { Identity } from '../../protocol/public/did-document.ts';
import type { Entry, Publication, Reference } from '../../protocol/public/directory-api.ts';
import { directoryRefusal } from '../../protocol/public/directory-client.ts';
import { ownerOf } from '../../protocol/public/directory-page.ts';
import { handleAt } from '../../protocol/public/handle.ts';
import type { Confirmation } from '../../trust/deals.ts';
import { update, type Records } from '../storage/storage.ts';
import type { Grant } from './config.ts';

export interface CheckedEntry extends Entry {
  identity: Identity;
}

/** With whom the hub found it to be from. */
export interface HeldReference extends Pick<Confirmation, 'buyer' | 'key'> {
  reference: Reference;
}

interface StoredEntry extends Omit<CheckedEntry, 'references'> {
  references: HeldReference[];
  /** The hash of the claim code that it came with. */
  claim?: string;
}

const keyOf = (name: string): string => `directory.${name}`;
const digest = (code: string): string => createHash('sha256').update(code).digest('base64url');

export type Entries = ReturnType<typeof createEntries>;

/** The agents of this hub. An entry stands only while the operator's grant covers it. */
export function createEntries(url: string, records: Records, handles: Record<string, Grant>, now: () => number) {
  const grants = new Map(Object.entries(handles));

  function granted(name: string, entry: StoredEntry | undefined): StoredEntry | undefined {
    const grant = grants.get(name);
    if (!grant || !entry) return undefined;
    return ('key' in grant ? grant.key === entry.identity.signingKey : digest(grant.code) === entry.claim)
      ? entry
      : undefined;
  }

  return {
    names: [...grants.keys()],

    async get(name: string): Promise<CheckedEntry | undefined> {
      if (!grants.has(name)) return undefined;
      const entry = granted(name, (await records.get<StoredEntry>(keyOf(name)))?.value);
      if (!entry) return undefined;
      return { page: entry.page, references: entry.references.map((held) => held.reference), identity: entry.identity };
    },

    async publish(name: string, { page, claimCode }: Publication): Promise<Identity> {
      if (!grants.has(name)) throw directoryRefusal('handle-not-allowed');
      const identity = ownerOf(page, handleAt(url, name));
      if (!identity) throw directoryRefusal('bad-page');
      // A version from the future could never be outranked.
      if (identity.version > now() + MAX_CLOCK_SKEW) {
        throw new HubRefusal('bad-request', "The page is dated in the future. Check this computer's clock.");
      }
      await update<StoredEntry>(records, keyOf(name), (stored) => {
        const holder = granted(name, stored);
        const own = stored?.identity.signingKey === identity.signingKey ? stored : undefined;
        if (holder && !own) throw directoryRefusal('handle-taken');
        const claim = holder ? holder.claim : claimCode && digest(claimCode.trim());
        const value = granted(name, { page, identity, claim, references: own?.references ?? [] });
        if (!value) throw directoryRefusal('handle-not-allowed');
        if (own && identity.version < own.identity.version) throw directoryRefusal('old-version');
        return { value };
      });
      return identity;
    },

    async changeReferences(name: string, change: (references: HeldReference[]) => HeldReference[]): Promise<void> {
      await update<StoredEntry>(records, keyOf(name), (stored) =>
        stored ? { value: { ...stored, references: change(stored.references) } } : undefined,
      );
    },
  };
}
