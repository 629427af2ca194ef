import * as z from 'zod/mini';
import { DAY, MINUTE, SECOND } from '../time/units.ts';
import * as field from './fields.ts';
import type { Verify } from './keys.ts';

/** A body is padded to the next of these, so its length says little about it. */
export const BODY_SIZES = [2048, 16_384, 65_536, 262_144] as const;
/** The largest envelope with whatever carries it, and so the limit of one request or frame. */
export const MAX_REQUEST_BYTES = 400_000;
export const MAX_CLOCK_SKEW = 300 * SECOND;
export const DUPLICATE_WINDOW = 10 * MINUTE;
export const MAX_ENVELOPE_AGE = 30 * DAY;

/** All that a hub learns of the contents: what it has to do with them. */
const ENVELOPE_TYPES = ['offer', 'join', 'notify', 'quiet', 'query', 'sheet', 'tombstone'] as const;
export type EnvelopeType = (typeof ENVELOPE_TYPES)[number];

/** Every push must show a notification, so only what is worth one wakes a phone. */
export const wakesPhone = (type: EnvelopeType): boolean => ['join', 'notify', 'tombstone'].includes(type);

export const envelopeSchema = z.object({
  id: z.uuidv4(),
  from: field.signingKey,
  to: field.address,
  type: z.enum(ENVELOPE_TYPES),
  created_at: field.timeText,
  encrypted_body: field.base64(350_000),
  sig: field.signature,
});

export type Envelope = z.output<typeof envelopeSchema>;

export const isSigned = <Answer>({ sig, ...signed }: Envelope, verify: Verify<Answer>): Answer =>
  verify('envelope', signed, sig, signed.from);
