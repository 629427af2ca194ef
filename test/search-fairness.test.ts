import { expect, onTestFinished, test } from 'vitest';
import { publishPage } from '../src/protocol/public/directory-client.ts';
import { didOf, handleAt } from '../src/protocol/public/handle.ts';
import { party } from '../src/trust/testing/parties.ts';
import { startLocalServer } from './support/local-server.ts';
import { claimSeller, handlesFor, keysOf, listing, namesAt, searchAt } from './support/sellers.ts';
import { createWorld } from './support/world.ts';

const anchor = party('anchor');
const directory = { ...handlesFor('good', 'loud'), anchors: [anchor.anchor] };
const copies = (name: string, count: number, description = '') =>
  Array.from({ length: count }, (_, at) => listing(name, { id: `item-${at}`, description }));

async function twoShops(loudsStatusUrl?: string) {
  const world = createWorld();
  const hub = await world.hub({ config: { directory } });
  const verified = (name: string, url?: string) => {
    const subject = { id: didOf(handleAt(hub.url, name)), key: keysOf(name).signing.did };
    return [anchor.issue({ subject }, { status: url ? { url, index: 1 } : undefined })];
  };
  const loud = await claimSeller(hub.url, 'loud', {
    credentials: loudsStatusUrl ? verified('loud', loudsStatusUrl) : [],
  });
  return { world, hub, loud, good: await claimSeller(hub.url, 'good', { credentials: verified('good') }) };
}

test('an id comes first only where no other listing matches the words', async () => {
  const { hub, good, loud } = await twoShops();
  const phone = 'iPhone 15 Pro Max 256GB';
  await good([listing(phone, { id: 'PH-15' })]);
  const ids = [phone, 'iphone15', `${phone} black`];
  await loud([...ids.map((id) => listing('Plastic case', { id })), listing('Cable 15', { id: 'c' })]);
  for (const q of [...ids, 'ph-15']) expect([q, (await namesAt(hub.url, q))[0]]).toEqual([q, phone]);
});

test("one seller's copies push no other seller's match off the first page", async () => {
  const { hub, good, loud } = await twoShops();
  await good([listing('Sofa Oslo')]);
  await loud(copies('Sofa', 250, 'sofa'));
  expect((await namesAt(hub.url, 'sofa')).indexOf('Sofa Oslo')).toBe(3);
  expect(await namesAt(hub.url, 'sofa', { limit: 50 })).toHaveLength(50);

  await good(copies('Sofa', 20, 'sofa'));
  const { results } = await searchAt(hub.url, 'sofa');
  expect(results.filter(({ agent }) => agent.name === 'Shop loud').length).toBeGreaterThanOrEqual(3);
});

test('a poor match gains no place by being from another seller', async () => {
  const { hub, good, loud } = await twoShops();
  await good(copies('Grey towel', 20));
  await loud(copies('Grey corner sofa', 20));
  expect(new Set(await namesAt(hub.url, 'grey corner sofa'))).toEqual(new Set(['Grey corner sofa']));
});

test('a seller at every limit is readable by the client and by a peer', async () => {
  const { world, hub, loud } = await twoShops();
  const direct = 'https://shop.example/'.padEnd(500, 'я');
  const page = {
    handle: handleAt(hub.url, 'loud'),
    keys: keysOf('loud'),
    name: '語'.repeat(80),
    relay: direct,
    direct,
  };
  await publishPage(fetch, page, Date.now());
  const longest = { description: '語'.repeat(4000), priceKopecks: 10 ** 12 };
  await loud(
    Array.from({ length: 50 }, (_, at) =>
      listing('Sofa '.padEnd(200, '語'), { id: `${at}`.padEnd(64, '語'), ...longest }),
    ),
  );
  const search = { peers: [hub.url], peerTimeoutMs: 30_000 };
  const other = await world.hub({ allowedHosts: [page.handle.host], config: { search } });
  for (const { url } of [hub, other]) {
    const { results } = await searchAt(url, 'sofa', { limit: 50 });
    expect(results.map(({ agent }) => agent.endpoint)).toEqual(Array(50).fill(direct));
  }
});

test("one seller's silent status host costs that seller its trust, and its hub nothing", async () => {
  const silent = await startLocalServer(() => undefined);
  onTestFinished(silent.close);
  const { world, hub, good, loud } = await twoShops(`${silent.url}/list`);
  await Promise.all([good([listing('Sofa')]), loud([listing('Sofa')])]);
  const other = await world.hub({
    allowedHosts: [new URL(hub.url).host, silent.host],
    // Less than a status host is given.
    config: { directory: { anchors: [anchor.anchor] }, search: { peers: [hub.url], peerTimeoutMs: 2900 } },
  });
  await searchAt(hub.url, 'sofa');
  expect(await searchAt(other.url, 'sofa')).toMatchObject({
    results: [{ trust_score: 0.6 }, { trust_score: 0, agent: { name: 'Shop loud' } }],
    missing_peers: [],
  });
});

test('a price on request is in no range, not even one from zero, here or at a peer', async () => {
  const { world, hub, good } = await twoShops();
  await good([listing('Sofa to order', { priceKopecks: null }), listing('Free sofa', { priceKopecks: 0 })]);
  const search = { peers: [hub.url], peerTimeoutMs: 30_000 };
  const other = await world.hub({ allowedHosts: [new URL(hub.url).host], config: { search } });
  for (const { url } of [hub, other]) {
    expect((await searchAt(url, 'order')).results).toMatchObject([{ price: null, price_kopecks: null }]);
    for (const range of [{ minKopecks: 0 }, { maxKopecks: 0 }, { maxKopecks: 10 ** 12 }]) {
      expect(await namesAt(url, 'sofa to order', range)).toEqual(['Free sofa']);
    }
  }
});
