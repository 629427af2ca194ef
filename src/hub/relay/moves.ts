import { isSigned } from '../../protocol/envelope.ts';
import { isMoveOf } from '../../protocol/move.ts';
import { refused, type RelayReply, type RelayRequest } from '../../protocol/relay.ts';
import type { Retirement } from '../devices/retirement.ts';
import { verify } from '../verify.ts';
import { epochOf, isClosed, type AddressRecord, type Addresses } from './addresses.ts';
import type { Inboxes } from './inboxes.ts';

type Farewell = Extract<RelayRequest, { kind: 'parley.moved' }>;

export type TakeFarewell = (address: string, record: AddressRecord, farewell: Farewell) => Promise<RelayReply>;

function isGenuine({ signingKey }: AddressRecord, { move, tombstone }: Farewell): boolean {
  if (!isMoveOf(signingKey, move, verify)) return false;
  return !tombstone || (tombstone.type === 'tombstone' && tombstone.from === signingKey && isSigned(tombstone, verify));
}

/** Takes the notice that an address's owner leaves on moving to another hub. */
export const createFarewells =
  (addresses: Addresses, inboxes: Inboxes, retirement: Retirement): TakeFarewell =>
  async (address, record, farewell) => {
    if (!isGenuine(record, farewell)) return refused('bad-signature');
    const { move, tombstone } = farewell;
    if (move.epoch > epochOf(record)) {
      // The record changes last, so that a failure leaves the rest to be done on the next try.
      await retirement.retire(record.device);
      await Promise.all([addresses.forgetSheet(address), inboxes.purge(record.device, address)]);
      await addresses.change(address, (known) =>
        move.epoch > epochOf(known)
          ? { ...known, epoch: move.epoch, moved: move, tombstone: known.tombstone ?? tombstone }
          : undefined,
      );
    }
    if (record.tombstone) return { kind: 'parley.envelope', envelope: record.tombstone };
    return isClosed(record) || record.heard?.revoked ? refused('not-allowed') : { kind: 'parley.taken' };
  };
