import { HubRefusal } from '../../protocol/device-api.ts';
import { handleAt } from '../../protocol/public/handle.ts';
import type { Found, Resolve } from '../directory/resolver.ts';
import type { AddressRecord } from '../relay/addresses.ts';

/** The public agent behind an address. Asked each time, so a handle that the operator takes back closes it. */
export type HolderOf = (record: AddressRecord | undefined) => Promise<Found | undefined>;

export const createHolderOf =
  (url: string, resolve: Resolve): HolderOf =>
  async (record) => {
    if (!record?.handle) return undefined;
    const found = await resolve(handleAt(url, record.handle)).catch((error: unknown) => {
      if (!(error instanceof HubRefusal)) throw error;
    });
    return found?.identity.signingKey === record.signingKey ? found : undefined;
  };
