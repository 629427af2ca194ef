import type { PlainState } from '../../../protocol/plain/device.ts';
import { commonScopes } from '../../../protocol/scopes.ts';
import type { AddressRecord } from '../../relay/addresses.ts';
import { isSameSecret } from '../../same-secret.ts';

/** Stands in for the link's id in what a device is told, since the device has its own id for the link. */
export const THIS_LINK = 'plain';

/** What the device last said of the link, and what the peer has said since. Undefined on a sealed or moved link. */
export function plainLinkOf(record: AddressRecord | undefined): PlainState | undefined {
  if (!record?.plain || record.peer || record.moved) return undefined;
  const { plain, heard: { accepted, revoked } = {} } = record;
  const link = { ...plain, linkId: plain.linkId ?? accepted?.linkId };
  if (revoked) return { ...link, state: 'revoked' };
  if (plain.state !== 'asked' || !accepted) return link;
  // The person consented by asking, so the link stands while their phone sleeps, within what they asked for.
  const expires = Math.min(plain.expires, accepted.expires);
  return { ...link, state: 'active', scopes: commonScopes(plain.scopes, accepted.scopes), expires };
}

export const isLinkId = (link: PlainState | undefined, given: string | undefined): boolean =>
  !!link?.linkId && !!given && isSameSecret(link.linkId, given);
