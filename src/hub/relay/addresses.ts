import { addressOf } from '../../protocol/address.ts';
import { HubRefusal, type AddressState } from '../../protocol/device-api.ts';
import { MAX_ENVELOPE_AGE, type Envelope } from '../../protocol/envelope.ts';
import { INVITE_LIFETIME, type ProofUse } from '../../protocol/invite.ts';
import type { Move } from '../../protocol/move.ts';
import type { RelayRefusal } from '../../protocol/relay.ts';
import type { Scope } from '../../protocol/scopes.ts';
import { isRetired } from '../devices/retirement.ts';
import { ABANDONED_AFTER } from '../limits.ts';
import { update, type Change, type Records } from '../storage/storage.ts';
import { verify } from '../verify.ts';

/** What an address takes of its device's quota, in the period that began at `since`. */
export interface Counted {
  since: number;
  bytes: number;
}

export interface AddressRecord extends Omit<AddressState, 'sheet' | 'plainSheet'> {
  device: string;
  /** The key of the first valid request, or its task if it was plain, until the device names the peer itself. */
  claimedBy?: string;
  lateRequests?: number;
  registrations?: number;
  counted?: Counted;
  /** It is closed, and all that waited on it has been deleted. */
  cleared?: boolean;
  /** Its owner has gone to another hub. */
  moved?: Move;
  /** What a plain peer has said of the link, which the device may not have heard yet. */
  heard?: { accepted?: { linkId: string; scopes: Scope[]; expires: number }; revoked?: boolean };
}

type Versioned = Pick<AddressState, 'epoch' | 'revision'>;

interface SheetRecord extends Versioned {
  device?: string;
  sheet?: AddressState['sheet'];
  plainSheet?: AddressState['plainSheet'];
}

export const epochOf = ({ epoch }: Versioned): number => epoch ?? 0;

export const supersedes = (state: Versioned, known: Versioned | undefined): boolean =>
  !known || (epochOf(state) - epochOf(known) || state.revision - known.revision) > 0;

export function checkPublisher(device: string, { epoch, revision, signingKey }: AddressState, sig: string): void {
  if (!verify('address-state', { device, epoch, revision }, sig, signingKey)) {
    throw new HubRefusal('bad-signature', 'The address state is not signed by the address’s key.');
  }
}

/** On a plain link it is no key, so no envelope can be from it. */
export const peerOf = (record: AddressRecord): string | undefined =>
  record.peer ?? (record.plain ? 'plain' : record.claimedBy);

export const isClosed = ({ tombstone, plain }: Pick<AddressState, 'tombstone' | 'plain'>): boolean =>
  !!tombstone || plain?.state === 'revoked';

export const provesInvite = (record: AddressRecord, use: ProofUse, proof: string | undefined): boolean =>
  !!record.invite &&
  !!proof &&
  verify('invite-proof', { address: addressOf(record.signingKey), ...use }, proof, record.invite.key);

/** Why the invite takes no new request, if it does not. */
export function inviteRefusal(record: AddressRecord, now: number): RelayRefusal | undefined {
  if (record.invite?.withdrawn) return 'invite-withdrawn';
  if (!record.invite || peerOf(record)) return 'invite-used';
  return now < record.invite.expires ? undefined : 'invite-expired';
}

/** An invite that nobody took is remembered for a while, to say "expired" and not "unknown". */
function expiring(value: AddressRecord, now: number): Change<AddressRecord> {
  const unused = peerOf(value) ? undefined : value.invite;
  const wanted = value.conversation?.expires ?? (unused ? unused.expires + MAX_ENVELOPE_AGE : Infinity);
  return { value, expiresAt: Math.min(wanted, now + ABANDONED_AFTER) };
}

export type Addresses = ReturnType<typeof createAddresses>;

export function createAddresses(records: Records, now: () => number) {
  const keyOf = (address: string): string => `address.${address}`;
  // Sheets are large, so they lie apart from the record that every message reads.
  const sheetKeyOf = (address: string): string => `sheet.${address}`;

  const withExpiry = (record: AddressRecord) => expiring(record, now());
  const get = async (address: string) => (await records.get<AddressRecord>(keyOf(address)))?.value;

  /** A link that is not in the restored backup has nobody left to withdraw its sheet. */
  async function sheetsAt(address: string): Promise<SheetRecord | undefined> {
    const known = (await records.get<SheetRecord>(sheetKeyOf(address)))?.value;
    return known?.device && (await isRetired(records, known.device)) ? undefined : known;
  }

  return {
    get,

    /** Resolves to the record as it was before the change. */
    change: (address: string, change: (record: AddressRecord) => AddressRecord | undefined) =>
      update<AddressRecord>(records, keyOf(address), (record) => {
        const next = record && change(record);
        return next && withExpiry(next);
      }),

    async sheet(address: string): Promise<Envelope | undefined> {
      const sheet = (await sheetsAt(address))?.sheet;
      return sheet && now() < sheet.expires ? sheet.envelope : undefined;
    },

    plainSheet: async (address: string) => (await sheetsAt(address))?.plainSheet,

    forgetSheet: (address: string) =>
      update<SheetRecord>(
        records,
        sheetKeyOf(address),
        (known) =>
          known && { value: { epoch: known.epoch, revision: known.revision }, expiresAt: now() + MAX_ENVELOPE_AGE },
      ),

    /** For a state that has passed `checkPublisher`. Resolves to the record as it was before. */
    async publish(
      device: string,
      { sheet, plainSheet, ...state }: AddressState,
      counting: (known: AddressRecord | undefined) => Counted,
    ): Promise<AddressRecord | undefined> {
      const { epoch, revision } = state;
      const address = addressOf(state.signingKey);
      const invite = state.invite && {
        ...state.invite,
        expires: Math.min(state.invite.expires, now() + INVITE_LIFETIME),
      };
      const earlier = await get(address);
      const keepsSheet = !isClosed(state) && !(earlier && isClosed(earlier));

      const [before] = await Promise.all([
        update<AddressRecord>(records, keyOf(address), (known) => {
          if (!supersedes(state, known)) return undefined;
          const counted = counting(known);
          // It stays closed, but a restored device may have to send its tombstone again.
          if (known && isClosed(known)) return withExpiry({ ...known, device, epoch, revision, counted });
          const { claimedBy, lateRequests, registrations, heard } = known ?? {};
          const kept = { invite: invite ?? known?.invite, claimedBy, lateRequests, registrations, heard };
          return withExpiry({ ...state, ...kept, device, counted });
        }),
        update<SheetRecord>(records, sheetKeyOf(address), (known) => {
          if (!supersedes(state, known)) return undefined;
          const value = { epoch, revision, ...(keepsSheet && { device, sheet, plainSheet }) };
          const wanted = sheet?.expires ?? plainSheet?.to ?? now() + MAX_ENVELOPE_AGE;
          return { value, expiresAt: Math.min(wanted, now() + ABANDONED_AFTER) };
        }),
      ]);
      return before;
    },
  };
}
