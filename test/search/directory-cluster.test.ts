import { expect, onTestFinished, test } from 'vitest';
import * as z from 'zod/mini';
import { referencesPath, resolutionSchema, resolvePath } from '../../src/protocol/public/directory-api.ts';
import { callDirectory, fetchAgent, publishPage } from '../../src/protocol/public/directory-client.ts';
import { publishListings } from '../../src/shop/listings/publish.ts';
import { assess } from '../../src/trust/assess.ts';
import { issueReceipt } from '../../src/trust/issue.ts';
import { party } from '../../src/trust/testing/parties.ts';
import { restartableHub } from '../cluster/hubs.ts';
import { startNatsCluster } from '../cluster/nats-cluster.ts';
import { listedShop } from '../support/listed-shop.ts';
import { listing, searchAt } from '../support/sellers.ts';

test('on NATS, a handle that is claimed on one node is resolved, vouched for, searched and revoked on another', async () => {
  const cluster = await startNatsCluster();
  onTestFinished(() => cluster.stop());
  const { port, args: own, anchor, shop, list, putList } = await listedShop();
  const args = [...own, ...cluster.flags()];
  const first = await restartableHub({ port, args });
  const second = `http://127.0.0.1:${(await restartableHub({ args })).port}`;
  const nodes = [first.url, second];

  const clean = list(false);
  await putList(clean);
  await publishPage(fetch, shop, Date.now());
  const listings = [listing('Sofa')];
  await publishListings({ hubUrl: first.url, name: 'shop', key: shop.keys.signing, listings, now: Date.now() });

  const resolved = await callDirectory(fetch, second + resolvePath(shop.handle), resolutionSchema);
  expect(resolved).toMatchObject({ did: shop.subject.id, endpoint: shop.relay });
  const rival = { ...party('shop', first.url), claimCode: shop.claimCode, hubUrl: second };
  await expect(publishPage(fetch, rival, Date.now())).rejects.toMatchObject({ code: 'handle-taken' });
  const inSearch = () => Promise.all(nodes.map(async (url) => (await searchAt(url, 'sofa')).results[0]?.trust_score));
  await expect.poll(inSearch, { interval: 500 }).toEqual([0.6, 0.6]);

  // Both nodes write to one record at once.
  await Promise.all(
    nodes.map((node, deal) => {
      const buyer = party('buyer');
      const receipts = [issueReceipt(buyer.keys.signing, shop.subject, deal, Date.now())];
      const reference = { receipts, credentials: [anchor.issue(buyer)] };
      return callDirectory(fetch, node + referencesPath('shop'), z.unknown(), 'POST', reference);
    }),
  );
  await expect.poll(inSearch, { interval: 500 }).toEqual([0.667, 0.667]);

  await putList(list(true), second);
  await expect(putList(clean)).rejects.toMatchObject({ code: 'old-version' });
  await expect.poll(inSearch, { interval: 500 }).toEqual([0, 0]);
  await first.kill();
  const { credentials } = await assess(await fetchAgent(fetch, second, shop.handle), [anchor.anchor], Date.now());
  expect(credentials).toMatchObject([{ objection: 'revoked' }]);
});
