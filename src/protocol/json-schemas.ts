import * as z from 'zod/mini';
import { timeText } from './fields.ts';
import { wireSchema } from './messages.ts';
import { plainMessageSchema } from './plain/messages.ts';
import { offerRequestSchema, offerSchema } from './public/offer.ts';
import { relayReplySchema, relayRequestSchema } from './relay.ts';
import { ruProfileSchema } from './ru-profile.ts';

const describe = (title: string, schema: z.ZodMiniType) => ({
  title,
  ...z.toJSONSchema(schema, {
    io: 'input',
    override({ zodSchema, jsonSchema }) {
      if (Object.is(zodSchema, timeText)) jsonSchema.format = 'date-time';
    },
  }),
});

/** The published schemas, by their path at a hub. */
export const jsonSchemas = () => ({
  '/ext/trusted-persons/v0.1/schema.json': describe('Trusted Persons 0.1, as Parley reads it', plainMessageSchema),
  '/ext/ru-profile/v0.1/schema.json': describe('A2A-RU profile 0.1, as Parley reads it', ruProfileSchema),
  '/ext/commerce/v1/schema.json': describe('Offers by item id', z.union([offerRequestSchema, offerSchema])),
  '/ext/sealed/v1/schema.json': describe('Sealed links: data parts', z.union([relayRequestSchema, relayReplySchema])),
  '/ext/sealed/v1/messages.json': describe('Sealed links: what an envelope holds', wireSchema),
});
