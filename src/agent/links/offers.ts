import { addressOf } from '../../protocol/address.ts';
import * as field from '../../protocol/fields.ts';
import { inviteProof, inviteSealingKey, parseInvite, type InviteLink } from '../../protocol/invite.ts';
import { isUsableSealingKey } from '../../protocol/keys.ts';
import type { MessageOf } from '../../protocol/messages.ts';
import type { CardFacts } from '../../protocol/plain/card-facts.ts';
import type { Endpoint } from '../../protocol/plain/device.ts';
import type { RelayRefusal, RelayReply, RelayRequest } from '../../protocol/relay.ts';
import { openMessage } from '../../protocol/sealed-message.ts';
import type { Scope } from '../../protocol/scopes.ts';
import { Refusal, type RefusalCode } from '../refusal.ts';

interface AboutAgent {
  answerOnly: false;
  card?: CardFacts;
  /** Why the card stops the link. */
  refusal?: RefusalCode;
}

export type SealedOffer = MessageOf<'parley.invite'> & AboutAgent & { sealed: true; signingKey: string };

/** Another operator's invite names no person and no scopes, so the name is the card's and all scopes may be asked for. */
export interface PlainOffer extends AboutAgent {
  sealed: false;
  displayName: string;
  scopes: Scope[];
  endpoint: Endpoint;
}

/** Who invites, and to what. */
export type Offer = SealedOffer | PlainOffer;

export type Ask = (url: string, request: RelayRequest) => Promise<RelayReply>;

export function requireInviteLink(pasted: string): InviteLink {
  const parsed = parseInvite(pasted);
  if (!parsed.ok) throw new Refusal(parsed.code);
  // A hub rejects the whole request for such an address, so a queued join would fail every exchange.
  if (!field.addressUrl.safeParse(parsed.invite.url).success) throw new Refusal('invite-mistyped');
  return parsed.invite;
}

/** Undefined for a refusal that may pass. */
export function inviteRefusalFor(code: RelayRefusal): RefusalCode | undefined {
  if (code === 'not-allowed') return 'invite-mistyped';
  const isFinal =
    code === 'invite-used' || code === 'invite-expired' || code === 'invite-withdrawn' || code === 'blocked-host';
  return isFinal ? code : undefined;
}

/** Changes nothing anywhere. Resolves to undefined while the invite has not reached its hub, or a hub is out of reach. */
export async function fetchOffer(invite: InviteLink, ask: Ask): Promise<SealedOffer | undefined> {
  const reply = await ask(invite.url, { kind: 'parley.invite.open', proof: inviteProof(invite, { use: 'open' }) });
  if (reply.kind !== 'parley.envelope') {
    const refusal = reply.kind === 'parley.refused' && inviteRefusalFor(reply.code);
    if (refusal) throw new Refusal(refusal);
    return undefined;
  }
  const { envelope } = reply;
  const opened = await openMessage(envelope, inviteSealingKey(invite.secret));
  // The address is a hash of the signing key, so no hub can put its own keys behind an invite.
  if (addressOf(envelope.from) === invite.address && opened.ok && opened.message.kind === 'parley.invite') {
    if (isUsableSealingKey(opened.message.sealingKey))
      return { ...opened.message, signingKey: envelope.from, sealed: true, answerOnly: false };
  }
  throw new Refusal('invite-forged');
}
