import { HubRefusal } from '../../protocol/device-api.ts';
import { ABANDONED_AFTER } from '../limits.ts';
import type { Inboxes } from '../relay/inboxes.ts';
import { storeOnce, type Records } from '../storage/storage.ts';

const keyOf = (device: string): string => `retired.${device}`;

export const isRetired = async (records: Records, device: string): Promise<boolean> =>
  !!(await records.get(keyOf(device)));

export const deviceMoved = (): HubRefusal =>
  new HubRefusal('device-moved', 'This identity has been restored on another device.');

export type Retirement = ReturnType<typeof createRetirement>;

/** A device whose backup was restored elsewhere is turned away. */
export function createRetirement(records: Records, inboxes: Inboxes, now: () => number) {
  return {
    async retire(device: string): Promise<void> {
      // It outlasts the device's registration and addresses, which can no longer be renewed.
      await storeOnce(records, keyOf(device), true, now() + ABANDONED_AFTER);
      // If it is connected, it comes for its mail and learns why there is none.
      inboxes.ring(device);
    },

    async ensureCurrent(device: string): Promise<void> {
      if (await isRetired(records, device)) throw deviceMoved();
    },
  };
}
