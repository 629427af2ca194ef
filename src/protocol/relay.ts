import * as z from 'zod/mini';
import { envelopeSchema } from './envelope.ts';
import * as field from './fields.ts';
import { moveSchema } from './move.ts';

// What an address takes and answers, as the data part of an A2A message.

export const relayRequestSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('parley.invite.open'), proof: field.signature }),
  z.object({ kind: z.literal('parley.envelope'), envelope: envelopeSchema, proof: z.optional(field.signature) }),
  /** The address's owner has left this hub. With a tombstone, the peer is given that and not the new address. */
  z.object({ kind: z.literal('parley.moved'), move: moveSchema, tombstone: z.optional(envelopeSchema) }),
]);

export const RELAY_REFUSALS = {
  'not-found': 'No such address is known here.',
  'not-allowed': 'This key may not write to this address.',
  'bad-signature': 'The signature does not match the envelope.',
  stale: 'The envelope is too old or dated in the future.',
  'invite-used': 'This invite has already been used.',
  'invite-expired': 'This invite has expired.',
  'invite-withdrawn': 'This invite was withdrawn.',
  'no-sheet': 'No busy times are shared on this link.',
  full: 'Too many messages are waiting on this link.',
  unreachable: 'The other hub did not answer.',
  'blocked-host': 'This hub sends only over HTTPS to public addresses.',
} as const;

export type RelayRefusal = keyof typeof RELAY_REFUSALS;
export const relayRefusalSchema = z.enum(Object.keys(RELAY_REFUSALS) as RelayRefusal[]);

export const relayReplySchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('parley.taken'), duplicate: z.optional(z.boolean()) }),
  /** An invite's offer, a busy sheet or a tombstone. */
  z.object({ kind: z.literal('parley.envelope'), envelope: envelopeSchema }),
  z.object({ kind: z.literal('parley.moved'), move: moveSchema }),
  z.object({ kind: z.literal('parley.refused'), code: relayRefusalSchema }),
]);

export type RelayRequest = z.output<typeof relayRequestSchema>;
export type EnvelopeRequest = Extract<RelayRequest, { kind: 'parley.envelope' }>;
export type RelayReply = z.output<typeof relayReplySchema>;

export const refused = (code: RelayRefusal): RelayReply => ({ kind: 'parley.refused', code });

/** A hub that lost its disk says "not found" until its device returns, so that is no reason to give up. */
export const isWorthRetrying = (reply: RelayReply): boolean =>
  reply.kind === 'parley.refused' && ['not-found', 'full', 'unreachable'].includes(reply.code);
