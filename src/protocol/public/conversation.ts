import * as z from 'zod/mini';
import { DAY } from '../../time/units.ts';
import { BODY_SIZES, type Envelope } from '../envelope.ts';
import * as field from '../fields.ts';

// What an envelope holds between a customer and a public agent.

/** An older message takes no effect, so a conversation that is forgotten after as long cannot be replayed. */
export const MESSAGE_LIFETIME = 7 * DAY;
/** Strangers may not send the largest size of body. */
export const MAX_BODY_BYTES = { customer: BODY_SIZES[2], shop: BODY_SIZES[3] };

export const conversationBodySchema = z.object({
  message: z.looseObject({ kind: field.identifier }),
  /** When it was first queued. The envelope's date is new on every try. */
  sentAt: field.time,
  /** On each of the customer's messages, since any of them may be the first to arrive. */
  replyTo: z.optional(z.object({ url: field.addressUrl, sealingKey: field.sealingKey })),
});

export type ConversationBody = z.output<typeof conversationBodySchema>;

/** What a stranger may send to a public agent. Base64 adds a third, and sealing a few bytes. */
export const suitsPublicAgent = ({ type, encrypted_body }: Envelope): boolean =>
  type === 'quiet' && encrypted_body.length < 2 * MAX_BODY_BYTES.customer;
