import type { PushSubscription } from '../../protocol/device-api.ts';
import { ABANDONED_AFTER } from '../limits.ts';
import { update, type Records } from '../storage/storage.ts';

export interface PushRecord {
  subscription?: PushSubscription;
  /** The inbox position up to which the phone has been woken. */
  pushedUpTo?: number;
  /** The push service has asked for quiet until then, or has failed. */
  notBefore?: number;
  failures?: number;
}

export function createSubscriptions(records: Records, now: () => number) {
  const keyOf = (device: string): string => `push.${device}`;
  const change = (device: string, changed: (known: PushRecord) => PushRecord | undefined) =>
    update<PushRecord>(records, keyOf(device), (known = {}) => {
      const value = changed(known);
      // With no subscription there is nothing to remember, so an erased device leaves no record.
      return value && { value, expiresAt: value.subscription ? now() + ABANDONED_AFTER : 0 };
    });

  return {
    get: async (device: string): Promise<PushRecord> => (await records.get<PushRecord>(keyOf(device)))?.value ?? {},

    /** An app sets the same one again at each start, which must not cut short a wait. */
    set: (device: string, subscription: PushSubscription | undefined) =>
      change(device, (known) =>
        known.subscription?.endpoint === subscription?.endpoint ? { ...known, subscription } : { subscription },
      ),

    /** Does nothing if the device has subscribed elsewhere meanwhile. */
    amend: (device: string, { endpoint }: PushSubscription, amendment: PushRecord) =>
      change(device, (known) => (known.subscription?.endpoint === endpoint ? { ...known, ...amendment } : undefined)),
  };
}
