import * as z from 'zod/mini';
import type { CardRefusal } from './refusals.ts';

const text = z.optional(z.string());
const number = z.optional(z.number());

/** What a person should know of an agent's card. All but `host`, `signature` and a passport's status is its own word. */
export const cardFactsSchema = z.object({
  /** Where the card came from, and so whose key a checked signature is. */
  host: z.string(),
  name: z.string(),
  /** `declared`: there is no signature, or no key for it on the operator's domain. */
  signature: z.enum(['checked', 'declared', 'failed']),
  /** Who answers for the agent. */
  operator: z.optional(z.object({ name: z.string(), contact: text, inn: text, ogrn: text })),
  /** The A2A-RU profile. Nothing is taken from an invalid one. */
  profile: z.enum(['valid', 'invalid', 'none']),
  invalidField: text,
  principal: z.optional(z.enum(['person', 'organization'])),
  identifiesAsAI: z.optional(z.boolean()),
  data: z.optional(z.object({ residency: z.string(), personalData: z.boolean(), retentionDays: number })),
  maxLevel: number,
  limits: z.optional(z.object({ perOperationRub: number, perDayRub: number })),
  rules: z.optional(z.array(z.object({ url: z.string(), version: text }))),
  registry: text,
  passport: z.optional(
    z.object({
      id: z.string(),
      url: z.string(),
      /** `not-checked` is the best there is: the file bears the number, and no service vouched for its status. */
      status: z.enum(['not-checked', 'unreachable', 'missing', 'mismatch', 'suspended', 'revoked']),
    }),
  ),
});

export type CardFacts = z.output<typeof cardFactsSchema>;
export type PassportStatus = NonNullable<CardFacts['passport']>['status'];

/** Why no link may be made with the agent behind this card. */
export function cardRefusal(card: CardFacts | undefined): CardRefusal | undefined {
  if (card?.signature === 'failed') return 'card-signature-failed';
  const status = card?.passport?.status;
  return status === 'suspended' || status === 'revoked' ? `passport-${status}` : undefined;
}
