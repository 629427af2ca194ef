import { HubRefusal, type AddressState } from '../../protocol/device-api.ts';
import { ADDRESSES_FULL } from '../../protocol/refusals.ts';
import type { Meter } from '../edge/meter.ts';
import { plus } from '../edge/room.ts';
import { MEGABYTE, type Limits } from '../edge/settings.ts';
import { isClosed, supersedes, type AddressRecord, type Addresses, type Counted } from '../relay/addresses.ts';
import type { Amount } from '../storage/storage.ts';
import type { Registry } from './registry.ts';

const NOTHING: Amount = { count: 0, bytes: 0 };
/** More than any real state of a closed link or a withdrawn invite. */
const ENDING_BYTES = 16_384;

export type PublishWithin = ReturnType<typeof createQuota>;

/**
 * Returns the function that stores a state within its device's quota. That resolves to the record as it was before,
 * and to the step that notes the revision, which must come last; or to undefined for a state that needs no storing.
 */
export function createQuota(registry: Registry, addresses: Addresses, limits: Limits, meter: Meter) {
  function refusalFor(holds: Amount, growth: Amount): keyof Limits | undefined {
    const { count, bytes } = plus(holds, growth);
    if (growth.count > 0 && count > limits.addressesPerDevice) return 'addressesPerDevice';
    const isOver = growth.bytes > 0 && bytes > limits.addressMegabytesPerDevice * MEGABYTE;
    return isOver ? 'addressMegabytesPerDevice' : undefined;
  }

  return async (device: string, state: AddressState, known: AddressRecord | undefined) => {
    const since = (await registry.get(device))?.since;
    if (since === undefined) throw new HubRefusal('unknown-device', 'This device is no longer registered.');
    const size = JSON.stringify(state).length;
    // A closed address keeps what it had.
    const counting = (record?: AddressRecord): Counted => ({
      since,
      bytes: Math.max(size, (record && isClosed(record) && record.counted?.bytes) || 0),
    });
    function growthFrom(record?: AddressRecord): Amount {
      if (!supersedes(state, record)) return NOTHING;
      const held = record?.device === device && record.counted?.since === since ? record.counted : undefined;
      return { count: held ? 0 : 1, bytes: counting(record).bytes - (held?.bytes ?? 0) };
    }

    // Taken before the write, so that many at once cannot pass the limit. Ending a link is never refused.
    const isEnding = (isClosed(state) || !!state.invite?.withdrawn) && size <= ENDING_BYTES;
    const growth = growthFrom(known);
    const reserved = (isEnding && known) || (growth.count === 0 && growth.bytes <= 0) ? NOTHING : growth;
    if (reserved !== NOTHING) {
      const before = await registry.change(device, (record) =>
        refusalFor(record.holds, reserved) ? undefined : { ...record, holds: plus(record.holds, reserved) },
      );
      const limit = before && refusalFor(before.holds, reserved);
      if (limit && isEnding) return undefined;
      if (limit) meter.refused(limit);
      if (limit) throw new HubRefusal('addresses-full', ADDRESSES_FULL);
    }

    const settle = (actual: Amount, revision: number) => {
      const correction = plus(actual, reserved, -1);
      return registry.change(device, (record) => {
        const isNoted = record.revision >= revision && correction.count === 0 && correction.bytes === 0;
        if (isNoted || record.since !== since) return undefined;
        return { ...record, revision: Math.max(record.revision, revision), holds: plus(record.holds, correction) };
      });
    };
    const before = await addresses.publish(device, state, counting).catch(async (error: unknown) => {
      await settle(NOTHING, 0);
      throw error;
    });
    return { before, finish: () => settle(growthFrom(before), state.revision) };
  };
}
