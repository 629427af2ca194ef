import { createHash } from 'node:crypto';
import { Hono } from 'hono';
import { etag } from 'hono/etag';
import { CARD_PATH } from '../../../protocol/a2a.ts';
import { addressUrl } from '../../../protocol/address.ts';
import { jsonSchemas } from '../../../protocol/json-schemas.ts';
import type { HubConfig } from '../../config.ts';
import type { Addresses } from '../../relay/addresses.ts';
import { agentCard } from './own-card.ts';
import { JWKS_PATH, type CardSigner } from './signing.ts';

const CACHED = { 'cache-control': 'max-age=300' };

/** What anyone may read: cards, the key that signs them, and the schemas. */
export function cardRoutes(
  url: string,
  config: HubConfig,
  addresses: Addresses,
  signer: CardSigner,
  startedAt: number,
): Hono {
  // A card changes only with the configuration, which is read at the start.
  const modified = { 'last-modified': new Date(startedAt).toUTCString() };
  const routes = new Hono()
    .get(JWKS_PATH, (c) => c.json(signer.jwks, 200, CACHED))
    .get(`/a/:address/${CARD_PATH}`, etag(), async (c) => {
      const address = c.req.param('address');
      const record = await addresses.get(address);
      if (!record) return c.notFound();
      const card = agentCard(addressUrl(url, address), config, record);
      // Weak, because each signature is different.
      const tag = createHash('sha256')
        .update(JSON.stringify([card, signer.jwks]))
        .digest('base64url');
      return c.json(await signer.sign(card, url + JWKS_PATH), 200, { ...CACHED, ...modified, etag: `W/"${tag}"` });
    });
  for (const [path, schema] of Object.entries(jsonSchemas())) {
    routes.get(path, (c) =>
      c.body(JSON.stringify(schema), 200, { ...CACHED, 'content-type': 'application/schema+json' }),
    );
  }
  return routes;
}
