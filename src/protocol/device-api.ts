import * as z from 'zod/mini';
import { envelopeSchema } from './envelope.ts';
import * as field from './fields.ts';
import { guestOperations } from './guests/api.ts';
import { moveSchema } from './move.ts';
import { cardFactsSchema } from './plain/card-facts.ts';
import { foundCardSchema, MAX_URL_LENGTH, plainSheetSchema, plainStateSchema } from './plain/device.ts';
import { relayRefusalSchema, relayReplySchema, relayRequestSchema } from './relay.ts';

// What a device and its own hub say over the WebSocket.

export const DEVICE_PATH = '/api/v1/device';
export const MAIL_BATCH = 100;

/** Everything that the hub should know of an address. The highest epoch wins, and within it the highest revision. */
const addressStateSchema = z.object({
  epoch: z.optional(field.version),
  revision: field.version,
  signingKey: field.signingKey,
  sealingKey: field.sealingKey,
  invite: z.optional(
    z.object({
      key: field.signingKey,
      expires: field.instant,
      withdrawn: z.boolean(),
      offer: z.optional(envelopeSchema),
    }),
  ),
  peer: z.optional(field.signingKey),
  sheet: z.optional(z.object({ envelope: envelopeSchema, expires: field.instant })),
  tombstone: z.optional(envelopeSchema),
  /** These two take the place of the last three on a plain link. */
  plain: z.optional(plainStateSchema),
  plainSheet: z.optional(plainSheetSchema),
  /** A customer's address, to which only `peer` writes. The hub drops it at `expires`. */
  conversation: z.optional(z.object({ expires: field.instant, wakes: z.boolean() })),
  /** A public agent's address. Anyone may write to it, for as long as its key holds this name at the hub. */
  handle: z.optional(field.identifier),
});

const passSchema = z.union([
  z.object({ joinCode: z.string().check(z.maxLength(200)) }),
  z.object({ address: field.address, proof: field.signature }),
]);

/** The key of the device whose backup this one restored, and its signature over the new key. */
const predecessorSchema = z.object({
  device: field.signingKey,
  sig: field.signature,
  /** When this one first signed in, by which a hub that has lost its disk tells the later of two restores. */
  since: z.optional(field.instant),
});

const mailSchema = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('envelope'),
    envelope: envelopeSchema,
    receivedAt: field.instant,
    /** On a join: the invite was already taken, and the sender was told so. */
    late: z.optional(z.boolean()),
    /** On a query: the hub handed over the sheet. */
    served: z.optional(z.boolean()),
  }),
  /** News of a plain link, which the hub has sealed to the address's key. */
  z.object({
    type: z.literal('plain'),
    id: field.identifier,
    address: field.address,
    body: z.string(),
    wakes: z.boolean(),
    receivedAt: field.instant,
  }),
  /** A guest link has an answer, which the device takes by giving the link again. */
  z.object({ type: z.literal('guest'), id: field.identifier, link: field.address, receivedAt: field.instant }),
  z.object({ type: z.literal('bounce'), id: z.uuidv4(), code: relayRefusalSchema }),
  z.object({ type: z.literal('moved'), id: z.uuidv4(), move: moveSchema }),
]);

/** As a browser's `PushSubscription.toJSON()` gives it. */
export const pushSubscriptionSchema = z.object({
  endpoint: z.string().check(z.maxLength(2000)),
  keys: z.object({ p256dh: z.string().check(z.maxLength(88)), auth: z.string().check(z.maxLength(44)) }),
});

const nothing = z.object({});
const relayed = { params: z.object({ url: field.addressUrl, request: relayRequestSchema }), result: relayReplySchema };

export const operations = {
  ...guestOperations,
  hello: {
    params: z.object({
      device: field.signingKey,
      sig: field.signature,
      pass: z.optional(passSchema),
      predecessor: z.optional(predecessorSchema),
    }),
    /** `revision` is the highest that the hub has stored; a lower one than the device expects means lost data. */
    result: z.object({ url: z.string(), revision: field.version }),
  },
  ping: { params: nothing, result: z.object({ time: field.instant }) },
  /** `sig` is by the address's key, over the device, the epoch and the revision. */
  publish: {
    params: z.object({ state: addressStateSchema, sig: field.signature }),
    /** `closed`: the address had been closed for good, and a sealed one has the tombstone to show for it. */
    result: z.object({ closed: z.optional(z.boolean()), tombstone: z.optional(envelopeSchema) }),
  },
  /** Stores and retries. */
  send: relayed,
  /** Asks once and returns the answer. */
  ask: relayed,
  /** Says something on a plain link. After `parley.taken` mail tells how it fares; after `parley.done` none comes. */
  sendPlain: {
    params: z.object({ address: field.address, id: z.uuidv4(), data: z.unknown() }),
    result: z.union([relayReplySchema, z.object({ kind: z.literal('parley.done') })]),
  },
  /** Finds and verifies the card behind an address or an invite. */
  lookUpCard: {
    params: z.object({ url: z.string().check(z.maxLength(MAX_URL_LENGTH)) }),
    result: z.union([foundCardSchema, z.object({ problem: z.string() })]),
  },
  /** What this hub's own cards say. */
  operator: { params: nothing, result: cardFactsSchema },
  fetch: {
    params: nothing,
    result: z.object({ mail: z.array(z.object({ position: field.instant, item: mailSchema })), more: z.boolean() }),
  },
  ack: { params: z.object({ positions: z.array(field.instant).check(z.maxLength(MAIL_BATCH)) }), result: nothing },
  /** Forgets the device, its inbox and its push subscription. */
  leave: { params: nothing, result: nothing },
  /** The hub's VAPID key, in base64url. */
  pushKey: { params: nothing, result: z.object({ key: field.base64(87) }) },
  /** A device has one subscription. Leaving it out clears it. */
  setPush: { params: z.object({ subscription: z.optional(pushSubscriptionSchema) }), result: nothing },
};

export type Operation = keyof typeof operations;
export type Params<Op extends Operation> = z.output<(typeof operations)[Op]['params']>;
export type Result<Op extends Operation> = z.output<(typeof operations)[Op]['result']>;
export type AddressState = z.output<typeof addressStateSchema>;
export type Mail = z.output<typeof mailSchema>;
export type EnvelopeMail = Extract<Mail, { type: 'envelope' }>;
export type PushSubscription = z.output<typeof pushSubscriptionSchema>;
export type Predecessor = z.output<typeof predecessorSchema>;
export type Pass = z.output<typeof passSchema>;

export const deviceFrameSchema = z.object({ id: z.int(), op: z.string(), params: z.unknown() });

export const hubFrameSchema = z.union([
  z.object({ event: z.literal('challenge'), nonce: z.string(), time: field.instant }),
  z.object({ event: z.literal('mail') }),
  z.object({ id: z.int(), error: z.object({ code: z.string(), message: z.string() }) }),
  z.object({ id: z.int(), result: z.unknown() }),
]);

export type HubFrame = z.output<typeof hubFrameSchema>;

/** The id of the error that a hub sends in place of its challenge. */
export const TURNED_AWAY = 0;

/** The hub turned a request down, as opposed to not answering. */
export class HubRefusal extends Error {
  readonly code: string;

  constructor(code: string, message: string) {
    super(message);
    this.code = code;
  }
}
