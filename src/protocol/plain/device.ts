import * as z from 'zod/mini';
import * as field from '../fields.ts';
import { cardFactsSchema } from './card-facts.ts';

// What a device and its hub tell each other about a plain link.

export const MAX_URL_LENGTH = 2000;

/** The inviter chooses it, and another operator's may be short. */
export const plainLinkId = z.string().check(z.regex(/^[!-~]{1,128}$/));

export const linkRequestFields = {
  invite: z.string().check(z.maxLength(MAX_URL_LENGTH)),
  scopes: field.scopes,
  displayName: field.name,
  purpose: field.note,
};

export const endpointSchema = z.object({
  url: z.string().check(z.maxLength(MAX_URL_LENGTH)),
  tenant: z.optional(z.string().check(z.maxLength(200))),
});

export const plainStateSchema = z.object({
  /** `asked` is the joiner's side of a link that waits for its answer, and `deciding` is the inviter's. */
  state: z.enum(['asked', 'deciding', 'active', 'declined', 'revoked']),
  linkId: z.optional(plainLinkId),
  /** What the peer may do; while `asked`, the most that an acceptance can allow it. */
  scopes: field.scopes,
  expires: z.number(),
  endpoint: z.optional(endpointSchema),
});

export const plainSheetSchema = z.object({
  from: z.number(),
  to: z.number(),
  busy: z.array(z.readonly(z.tuple([z.number(), z.number()]))),
  noticeMinutes: z.optional(z.number()),
});

export const foundCardSchema = z.object({
  card: cardFactsSchema,
  /** Missing where the agent does not speak Trusted Persons over JSON-RPC. */
  endpoint: z.optional(endpointSchema),
  seals: z.boolean(),
});

/** What the hub seals to the device when something happens on a plain link. */
export const plainNewsSchema = z.object({
  request: z.optional(z.object({ ...linkRequestFields, from: z.optional(foundCardSchema) })),
  /** In the form of a sealed link's message, so that the same handlers take it. */
  message: z.optional(z.unknown()),
  /** The hub has already turned the request or the message down. */
  refused: z.optional(field.identifier),
  /** The id that the peer gave the link, on accepting it. */
  linkId: z.optional(plainLinkId),
  /** How one of the device's own messages is faring. */
  call: z.optional(
    z.object({
      id: z.uuidv4(),
      delivery: z.enum(['at-hub', 'delivered', 'dropped']),
      problem: z.optional(field.identifier),
    }),
  ),
});

export type Endpoint = z.output<typeof endpointSchema>;
export type PlainState = z.output<typeof plainStateSchema>;
export type PlainSheet = z.output<typeof plainSheetSchema>;
export type FoundCard = z.output<typeof foundCardSchema>;
export type PlainNews = z.output<typeof plainNewsSchema>;
