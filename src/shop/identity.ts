import type { Core } from '../agent/core.ts';
import { createIdentity, setAdmission } from '../agent/identity.ts';
import { openStorefront, storefront } from '../agent/market/storefront.ts';
import { checkedProfile, profile } from '../agent/profile.ts';
import { addressOf, addressUrl } from '../protocol/address.ts';
import type { AddressKeys } from '../protocol/keys.ts';
import { hubUrlOf, type Handle } from '../protocol/public/handle.ts';
import type { ShopConfig } from './config.ts';
import { ShopFailure } from './failure.ts';

export interface ShopIdentity {
  handle: Handle;
  keys: AddressKeys;
  relay: string;
  direct?: string;
}

/** Makes the keys on the first start. Later it only brings the store up to date with the config. */
export async function settleIdentity({ runtime }: Core, config: ShopConfig): Promise<ShopIdentity> {
  const { handle, name, contacts, maxConversations, joinCode, direct } = config;
  const details = { name, zone: Intl.DateTimeFormat().resolvedOptions().timeZone, hubUrl: hubUrlOf(handle) };
  const keys = await runtime.step('person', async (step) => {
    const known = await step.read(profile);
    if (known && !(await step.read(storefront))) {
      throw new ShopFailure(
        'not-a-shop',
        'That profile is a person’s, and people are never listed. Give the shop its own.',
      );
    }
    if (known) step.put(profile, checkedProfile({ ...details, zone: known.zone }));
    else await createIdentity(step, details);
    if (joinCode) await setAdmission(step, joinCode);
    return openStorefront(step, handle, { name, contacts, maxConversations });
  });
  const address = addressOf(keys.signing.did);
  return {
    handle,
    keys,
    relay: addressUrl(details.hubUrl, address),
    direct: direct && addressUrl(direct.url, address),
  };
}
