import type { ServerResponse } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { agentPath } from '../src/protocol/public/directory-api.ts';
import { signPage } from '../src/protocol/public/directory-page.ts';
import { handleAt } from '../src/protocol/public/handle.ts';
import { SEARCH_PATH } from '../src/protocol/public/search.ts';
import { startLocalServer } from './support/local-server.ts';
import { freePort, parley } from './support/processes.ts';
import { claimSeller, handlesFor, keysOf, listing, namesAt, searchAt } from './support/sellers.ts';
import { createWorld } from './support/world.ts';

async function hubWithPeers(hosts: string[], { port = 0, peerTimeoutMs = 20_000, name = 'Sofa here' } = {}) {
  const search = { peers: hosts.map((host) => `http://${host}`), peerTimeoutMs };
  const hub = await createWorld().hub({
    port,
    allowedHosts: hosts,
    config: { directory: handlesFor('mebel'), search },
  });
  await (
    await claimSeller(hub.url, 'mebel')
  )([listing(name)]);
  return hub;
}

/** It has one real seller, `shop`, and answers searches as it is told to. */
async function mockPeer(answer: (response: ServerResponse) => void) {
  const peer = await startLocalServer(({ url = '' }, response) => {
    if (url.startsWith(SEARCH_PATH)) return answer(response);
    if (url !== agentPath('shop')) return void response.writeHead(404).end();
    const draft = {
      handle: handleAt(peer.url, 'shop'),
      keys: keysOf('shop'),
      name: 'Its own name',
      relay: `${peer.url}/a`,
    };
    response.end(JSON.stringify({ page: signPage(draft, Date.now()), references: [] }));
  });
  onTestFinished(() => peer.close());
  return peer;
}

const answerOf = (results: object[]): string => JSON.stringify({ results, mode: 'hybrid', missing_peers: [] });

test('hubs in a ring each ask only the peers that they list', async () => {
  const ports = [await freePort(), await freePort(), await freePort()];
  const hosts = ports.map((port) => `127.0.0.1:${port}`);
  const [first] = await Promise.all(
    ports.map((port, at) => hubWithPeers([hosts[at]!, hosts[(at + 1) % 3]!], { port, name: `Sofa ${at}` })),
  );
  const { results, missing_peers } = await searchAt(first!.url, 'sofa');
  expect(results.map(({ name, agent }) => [name, agent.handle])).toEqual([
    ['Sofa 0', `mebel%23${hosts[0]}`],
    ['Sofa 1', `mebel%23${hosts[1]}`],
  ]);
  expect(missing_peers).toEqual([]);
  expect(await namesAt(first!.url, 'sofa 1')).toEqual(['Sofa 1', 'Sofa 0']);
  expect(await namesAt(first!.url, 'sofa', { local: true })).toEqual(['Sofa 0']);
});

test('one seller is searched or listed, here or on a hub that is no peer', async () => {
  const world = createWorld();
  const far = await world.hub({ config: { directory: handlesFor('mebel', 'other') } });
  const near = await world.hub({ allowedHosts: [new URL(far.url).host] });
  const goods = [listing('Table'), listing('Sofa bed', { available: false }), listing('Lamp'), listing('Sofa')];
  await (
    await claimSeller(far.url, 'mebel')
  )(goods);
  await (
    await claimSeller(far.url, 'other')
  )([listing('Sofa of another')]);
  const agent = `mebel#${new URL(far.url).host}`;
  for (const { url } of [far, near]) {
    expect(await namesAt(url, '', { agent })).toEqual(['Table', 'Sofa bed', 'Lamp', 'Sofa']);
    expect(await namesAt(url, '', { agent, available: true, limit: 2 })).toEqual(['Table', 'Lamp']);
    expect(await namesAt(url, 'sofa', { agent })).toEqual(['Sofa', 'Sofa bed']);
    expect(await namesAt(url, '', { agent: agent.replace('mebel', 'nobody') })).toEqual([]);
  }
  expect(await namesAt(near.url, '', { agent, local: true })).toEqual([]);
  expect((await parley(['search', '--seller', agent, '--hub', near.url])).stdout).toMatch(/^Table: /);
  expect((await fetch(`${near.url}${SEARCH_PATH}?agent=mebel`)).status).toBe(400);
  await far.close();
  expect((await searchAt(near.url, '', { agent })).missing_peers).toEqual([{ hub: far.url, reason: 'unreachable' }]);
});

test('a silent peer is named, is not waited for again, and comes back when it answers', async () => {
  let isSilent = true;
  const peer = await mockPeer((response) => isSilent || response.end(answerOf([])));
  const hub = await hubWithPeers([peer.host], { peerTimeoutMs: 500 });
  const without = { results: [{ name: 'Sofa here' }], missing_peers: [{ hub: peer.url, reason: 'slow' }] };
  expect(await searchAt(hub.url, 'sofa')).toMatchObject(without);
  isSilent = false;
  // Had this search waited, it would have had the peer's answer.
  expect(await searchAt(hub.url, 'sofa')).toMatchObject(without);
  await expect.poll(async () => (await searchAt(hub.url, 'sofa')).missing_peers, { timeout: 20_000 }).toEqual([]);
});

test('peers that are down, or answer nonsense or too much, are named', async () => {
  const down = await startLocalServer(() => undefined);
  const nonsense = await mockPeer((response) => response.end('<html>'));
  const huge = await mockPeer((response) => response.end(answerOf([]) + ' '.repeat(300_000)));
  const hub = await hubWithPeers([down.host, nonsense.host, huge.host]);
  await down.close();
  expect(await searchAt(hub.url, 'sofa')).toMatchObject({
    results: [{ name: 'Sofa here' }],
    missing_peers: [
      { hub: down.url, reason: 'unreachable' },
      { hub: nonsense.url, reason: 'malformed' },
      { hub: huge.url, reason: 'malformed' },
    ],
  });
});

test('what a peer claims of trust, relevance, sellers and prices is checked', async () => {
  const claim = (name: string, handle: string, price_kopecks = 100) => ({
    id: name,
    name,
    summary: '',
    price: 0,
    price_kopecks,
    available: true,
    relevance_score: 1,
    trust_score: 1,
    agent: { handle, name: 'A famous name', endpoint: 'https://elsewhere.example/' },
  });
  const peer = await mockPeer((response) => {
    const own = `shop%23${peer.host}`;
    const results = [
      claim('Unrelated', own),
      claim('Unrelated', own),
      claim('Sofa of another hub’s seller', `mebel%23127.0.0.1:${hub.port}`),
      claim('Sofa of nobody', `nobody%23${peer.host}`),
      claim('Sofa above the price', own, 900_000),
    ];
    response.end(answerOf(results));
  });
  const hub = await hubWithPeers([peer.host]);
  expect((await searchAt(hub.url, 'sofa', { maxKopecks: 100_000 })).results).toMatchObject([
    { name: 'Sofa here' },
    { name: 'Unrelated', price: 1, trust_score: 0, agent: { name: 'Its own name', endpoint: `${peer.url}/a` } },
  ]);
});
