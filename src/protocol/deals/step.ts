import * as z from 'zod/mini';
import { DAY } from '../../time/units.ts';
import { hash, toBase64 } from '../bytes.ts';
import * as field from '../fields.ts';
import { sign, type KeyPair } from '../keys.ts';
import { aipDid } from '../public/handle.ts';
import { LISTING_LIMITS } from '../public/listing.ts';
import { cleanText } from '../text.ts';
import { MAX_ROUNDS, signedTermsSchema } from './terms.ts';

export const MAX_NOTE_LENGTH = 200;
/** A conversation is forgotten after a week of silence. */
export const LONGEST_VALIDITY = 6 * DAY;

/** Signed text cannot be tidied after the fact, so it has to come tidy. */
const signedText = (most: number) =>
  z.string().check(
    z.minLength(1),
    z.maxLength(most),
    z.refine((text) => cleanText(text) === text),
  );

const digest = z.string().check(z.regex(/^[\w-]{43}$/));
const rounds = z.int().check(z.gte(1), z.lte(MAX_ROUNDS));

const partySchema = z.strictObject({
  key: field.signingKey,
  /** A public agent's. Only resolving it shows that the key is that agent's. */
  did: z.optional(aipDid),
  name: z.optional(signedText(LISTING_LIMITS.name)),
});

export type Party = z.output<typeof partySchema>;

const phase = <Phase extends string, Shape extends z.core.$ZodShape>(name: Phase, shape: Shape) =>
  z.strictObject({
    phase: z.literal(name),
    deal: z.uuidv4(),
    index: z.int().check(z.gte(0)),
    /** The hash of the step before, with its signature. */
    prev: z.nullable(digest),
    from: field.signingKey,
    to: field.signingKey,
    at: field.timeText,
    /** For people to read. No decision ever sees it. */
    note: z.optional(signedText(MAX_NOTE_LENGTH)),
    ...shape,
    sig: field.signature,
  });

/** After this time, the step can only be answered with REJECT. */
const expires = field.timeText;
/** `rounds` is the round limit from this offer on. */
const offer = { terms: signedTermsSchema, rounds, expires, byHand: z.optional(z.literal(true)) };

const REJECT_REASONS = ['walked-away', 'not-chosen', 'deadlock', 'expired', 'not-for-sale', 'terms-changed'] as const;
export type RejectReason = (typeof REJECT_REASONS)[number];

export const callSchema = phase('CFP', {
  ...offer,
  buyer: partySchema,
  seller: partySchema,
  item: signedText(LISTING_LIMITS.id),
  /** The hash of the seller's published terms, as the buyer read them. */
  published: digest,
});

export const stepSchema = z.discriminatedUnion('phase', [
  callSchema,
  phase('PROPOSE', { ...offer, itemName: signedText(LISTING_LIMITS.name) }),
  phase('COUNTER', offer),
  phase('ACCEPT', { expires }),
  phase('REJECT', { reason: z.enum(REJECT_REASONS) }),
  phase('BINDING', { expires, root: digest, terms: signedTermsSchema, confirmedByHuman: z.boolean() }),
]);

export type DealStep = z.output<typeof stepSchema>;
export type Phase = DealStep['phase'];
export type StepOf<P extends Phase> = Extract<DealStep, { phase: P }>;
export type Offer = StepOf<'CFP' | 'PROPOSE' | 'COUNTER'>;

type Without<T, Keys extends PropertyKey> = T extends unknown ? Omit<T, Keys> : never;
type UnsignedStep = Without<DealStep, 'sig'>;
/** What a side has to say, before it has a place in a chain. */
export type StepBody = Without<UnsignedStep, 'deal' | 'index' | 'prev' | 'from' | 'to' | 'at'>;

/** Two offers a round, an ACCEPT and two signatures. */
export const stepsSchema = z.array(stepSchema).check(z.minLength(1), z.maxLength(2 * MAX_ROUNDS + 3));

export const isOffer = (step: DealStep): step is Offer => 'rounds' in step;

export const hashOf = (step: DealStep): string => toBase64(hash('deal-link', step));

export const signStep = (step: UnsignedStep, key: KeyPair): DealStep => ({
  ...step,
  sig: sign('deal-step', step, key),
});
