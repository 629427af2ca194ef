import * as z from 'zod/mini';
import {
  isOurVersion,
  RU_PROFILE_EXTENSION,
  SEALED_EXTENSION,
  TRUSTED_PERSONS_EXTENSION,
} from '../../../protocol/a2a.ts';
import { failedField } from '../../../protocol/fields.ts';
import type { CardFacts } from '../../../protocol/plain/card-facts.ts';
import { endpointSchema, type FoundCard } from '../../../protocol/plain/device.ts';
import { profileFactsOf } from '../../../protocol/plain/profile-facts.ts';
import { contact, operatorName, ruProfileSchema } from '../../../protocol/ru-profile.ts';
import { cleanText, TEXT_LIMITS } from '../../../protocol/text.ts';
import { passportStatus } from './passport.ts';
import type { GetJson } from './signature.ts';

const extensionSchema = z.object({
  uri: z.string(),
  required: z.optional(z.boolean()),
  params: z.optional(z.unknown()),
});

/** The little of a card that we read. */
export const cardSchema = z.object({
  name: z.string(),
  provider: z.optional(z.unknown()),
  supportedInterfaces: z.array(
    z.extend(endpointSchema, { protocolBinding: z.string(), protocolVersion: z.optional(z.string()) }),
  ),
  capabilities: z.object({ extensions: z.optional(z.array(extensionSchema)) }),
});

type Card = z.output<typeof cardSchema>;

const providerSchema = z.object({ organization: operatorName });
const smallOperatorSchema = z.object({ operator: z.object({ name: operatorName, contact }) });

const extensionOf = (card: Card, uri: string) => card.capabilities.extensions?.find((found) => found.uri === uri);

async function profileFacts(card: Card, get: GetJson): Promise<Partial<CardFacts> & Pick<CardFacts, 'profile'>> {
  const extension = extensionOf(card, RU_PROFILE_EXTENSION);
  if (!extension) return { profile: 'none' };
  if (extension.required) return { profile: 'invalid', invalidField: 'required' };
  const parsed = z.safeParse(ruProfileSchema, extension.params);
  if (!parsed.success) return { profile: 'invalid', invalidField: failedField(parsed.error) || 'params' };
  const { passport } = parsed.data;
  return { ...profileFactsOf(parsed.data), passport: { ...passport, status: await passportStatus(passport, get) } };
}

export async function digestCard(
  card: Card,
  at: URL,
  checking: Promise<CardFacts['signature']>,
  get: GetJson,
): Promise<FoundCard> {
  const [signature, profile] = await Promise.all([checking, profileFacts(card, get)]);
  const sealing = extensionOf(card, SEALED_EXTENSION);
  const provider = z.safeParse(providerSchema, card.provider).data?.organization;
  const operator =
    z.safeParse(smallOperatorSchema, sealing?.params).data?.operator ?? (provider ? { name: provider } : undefined);
  const name = cleanText(card.name.slice(0, TEXT_LIMITS.name)) || at.host;
  const rpc = card.supportedInterfaces.find(
    ({ url, protocolBinding, protocolVersion = '' }) =>
      protocolBinding === 'JSONRPC' && isOurVersion(protocolVersion) && URL.canParse(url),
  );
  return {
    card: { host: at.host, name, signature, operator, ...profile },
    endpoint: extensionOf(card, TRUSTED_PERSONS_EXTENSION) && rpc && { url: rpc.url, tenant: rpc.tenant || undefined },
    seals: !!sealing,
  };
}
