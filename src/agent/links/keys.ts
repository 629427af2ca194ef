import { addressOf, addressUrl } from '../../protocol/address.ts';
import { newUuid } from '../../protocol/bytes.ts';
import type { AddressState } from '../../protocol/device-api.ts';
import type { Envelope } from '../../protocol/envelope.ts';
import { newAddressKeys, type AddressKeys } from '../../protocol/keys.ts';
import type { Message } from '../../protocol/messages.ts';
import { sealMessage } from '../../protocol/sealed-message.ts';
import { hubState } from '../sync/hub-state.ts';
import { addressChanged } from '../sync/unpublished.ts';
import { SECRETS_PREFIX } from '../ports.ts';
import { requireProfile } from '../profile.ts';
import type { Step, View } from '../step.ts';
import { table } from '../store/table.ts';
import { sealedPeerOf, type Link } from './link.ts';

export interface OwnAddress extends AddressKeys {
  address: string;
  /** What the hub must know of an address that serves conversations, and no link. */
  market?: Pick<AddressState, 'peer' | 'conversation' | 'handle' | 'epoch'>;
}

export const addressKeys = table<OwnAddress>(`${SECRETS_PREFIX}-keys`, ({ address }) => address);

export const publicKeysOf = (keys: AddressKeys) => ({ signingKey: keys.signing.did, sealingKey: keys.sealing.did });

export async function publicHubUrl(view: View): Promise<string> {
  const [{ hubUrl }, { publicUrl }] = await Promise.all([requireProfile(view), view.read(hubState)]);
  return publicUrl ?? hubUrl;
}

/** Fresh keys for each invite and each join, so that no two contacts see the same ones. */
export async function newAddress(step: Step): Promise<OwnAddress & { url: string }> {
  const keys = newAddressKeys(step.random);
  const address = addressOf(keys.signing.did);
  step.put(addressKeys, { ...keys, address });
  addressChanged(step, address);
  return { ...keys, address, url: addressUrl(await publicHubUrl(step), address) };
}

export async function requireKeys(view: View, address: string): Promise<OwnAddress> {
  const keys = await view.get(addressKeys, address);
  if (!keys) throw new Error(`the keys of address ${address} are missing`);
  return keys;
}

export async function sealForPeer(
  view: View,
  link: Link,
  message: Message,
  { id, type }: Pick<Envelope, 'id' | 'type'>,
): Promise<Envelope> {
  const { signing } = await requireKeys(view, link.address);
  const { signingKey, sealingKey } = sealedPeerOf(link);
  const to = { address: addressOf(signingKey), sealingKey };
  return sealMessage({ ...message, epoch: link.myEpoch }, { id, type, now: view.now, from: signing, to });
}

export const sealTombstone = (step: Step, link: Link): Promise<Envelope> =>
  sealForPeer(step, link, { kind: 'tp.link.revoke', linkId: link.id }, { id: newUuid(step.random), type: 'tombstone' });
