import { interfaceAt, profileExtensions } from '../hub/a2a/cards/parts.ts';
import { cardSigner } from '../hub/a2a/cards/signing.ts';
import { declaredProfile } from '../hub/operator.ts';
import { SEALED_EXTENSION } from '../protocol/a2a.ts';
import { toBase64 } from '../protocol/bytes.ts';
import { multibaseOf } from '../protocol/data-integrity.ts';
import { publicKeyOf } from '../protocol/keys.ts';
import { publicFolderUrl } from '../protocol/public/directory-api.ts';
import type { PageDraft } from '../protocol/public/directory-page.ts';
import { didOf, formatHandle } from '../protocol/public/handle.ts';
import { COMMERCE_EXTENSION, CONTACTS_FILE } from '../protocol/public/offer.ts';
import type { RuProfile } from '../protocol/ru-profile.ts';
import type { ShopConfig } from './config.ts';
import type { ShopIdentity } from './identity.ts';

const KEYS_FILE = 'jwks.json';

/** What the shop's selling adds to its page. */
export interface SellingFacts {
  files: Record<string, string>;
  limits?: RuProfile['authority']['limits'];
}

function profileOf({ operator }: ShopConfig, selling?: SellingFacts): RuProfile | undefined {
  const declared = declaredProfile({ operator });
  if (!declared) return undefined;
  // Without selling it only answers questions. With it, it signs contracts and keeps them.
  return selling
    ? {
        ...declared,
        principal: 'organization',
        authority: { maxLevel: 3, limits: selling.limits },
        data: { ...declared.data, retentionDays: undefined },
      }
    : { ...declared, principal: 'organization', authority: { maxLevel: 0 } };
}

/** It has no empty or default value, so every SDK gives it the same canonical form. */
function cardOf(config: ShopConfig, { handle, keys, relay, direct }: ShopIdentity, profile?: RuProfile) {
  const { name, description, operator, contacts } = config;
  return {
    name,
    description: description || `The AI agent of ${name}.`,
    version: '1',
    provider: operator && { organization: operator.name, url: contacts.website ?? publicFolderUrl(handle) },
    supportedInterfaces: [...(direct ? [direct] : []), relay].map(interfaceAt),
    capabilities: {
      extensions: [
        {
          uri: COMMERCE_EXTENSION,
          description: 'Offers by item id.',
          params: { handle: formatHandle(handle), did: didOf(handle) },
        },
        ...profileExtensions(profile),
        {
          uri: SEALED_EXTENSION,
          description: 'The same messages in end-to-end sealed envelopes.',
          params: { signingKey: keys.signing.did, sealingKey: keys.sealing.did },
        },
      ],
    },
    defaultInputModes: ['application/json'],
    defaultOutputModes: ['application/json', 'text/plain'],
    skills: [
      {
        id: 'aip.commerce.offer.request',
        name: 'Offer',
        description: 'Gives the price, details, photos and contacts for an item. Send a data part as in the example.',
        tags: ['commerce', 'offers'],
        examples: ['{"kind":"aip.commerce.offer.request","item_id":"ID"}'],
      },
    ],
  };
}

/** Everything that the shop says of itself but its credentials, with the card signed by the key of its DID. */
export async function draftPage(
  config: ShopConfig,
  identity: ShopIdentity,
  selling?: SellingFacts,
): Promise<PageDraft> {
  const { handle, keys } = identity;
  const x = toBase64(publicKeyOf('signing', keys.signing.did));
  const signer = await cardSigner(
    { kty: 'OKP', crv: 'Ed25519', x, d: keys.signing.secret },
    'EdDSA',
    `${keys.signing.did}#${multibaseOf(keys.signing.did)}`,
  );
  const profile = profileOf(config, selling);
  const card = await signer.sign(cardOf(config, identity, profile), publicFolderUrl(handle) + KEYS_FILE);
  const files = {
    ...selling?.files,
    [CONTACTS_FILE]: JSON.stringify(config.contacts),
    [KEYS_FILE]: JSON.stringify(signer.jwks),
  };
  return { ...identity, name: config.name, card, profile, files };
}
