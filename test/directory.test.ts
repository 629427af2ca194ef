import { expect, onTestFinished, test } from 'vitest';
import * as z from 'zod/mini';
import { directoryConfigSchema, type DirectoryConfig } from '../src/hub/directory/config.ts';
import { checkPin } from '../src/protocol/public/did-document.ts';
import {
  agentPath,
  publicFolderUrl,
  referencesPath,
  resolutionSchema,
  resolvePath,
  statusPath,
} from '../src/protocol/public/directory-api.ts';
import { callDirectory, fetchAgent, publishPage } from '../src/protocol/public/directory-client.ts';
import { signPage } from '../src/protocol/public/directory-page.ts';
import { didOf, formatHandle, handleAt, parseHandle } from '../src/protocol/public/handle.ts';
import { publishListings } from '../src/shop/listings/publish.ts';
import { DAY, MINUTE } from '../src/time/units.ts';
import { assess } from '../src/trust/assess.ts';
import { issueReceipt } from '../src/trust/issue.ts';
import { signStatusList } from '../src/trust/status-list.ts';
import { party, type Party } from '../src/trust/testing/parties.ts';
import { startLocalServer } from './support/local-server.ts';
import { freePort } from './support/processes.ts';
import { listing, searchAt } from './support/sellers.ts';
import { createWorld } from './support/world.ts';

const CODE = 'a-long-claim-code';
const anchor = party('anchor');
const refusal = (code: string) => expect.objectContaining({ code }) as unknown;
const send = (url: string, method: 'PUT' | 'POST', json: unknown) =>
  callDirectory(fetch, url, z.unknown(), method, json);

/** A shop on its hub, and another hub that may reach that one. */
async function scene() {
  const [world, port] = [createWorld(), await freePort()];
  const start = (directory: DirectoryConfig, data?: string) => world.hub({ port, data, config: { directory } });
  const home = await start({ handles: { shop: { code: CODE } }, anchors: [anchor.anchor] });
  const other = await world.hub({ allowedHosts: [`127.0.0.1:${port}`] });
  const shop = party('shop', home.url);
  const publish = (draft: Partial<Parameters<typeof publishPage>[1]> = {}, at = world.now()) =>
    publishPage(fetch, { ...shop, claimCode: CODE, ...draft }, at);
  const score = async () =>
    (await assess(await fetchAgent(fetch, other.url, shop.handle), [anchor.anchor], world.now())).score;
  return { world, start, home, other, shop, publish, score };
}

test('a handle is read in each way that it is written', () => {
  const handle = { name: 'shop', host: '127.0.0.1:8787' };
  expect(didOf(handle)).toBe('did:aip:127.0.0.1%3A8787:shop');
  for (const text of [formatHandle(handle), didOf(handle), ' Shop%23127.0.0.1:8787 '])
    expect(parseHandle(text)).toEqual(handle);
  expect(parseHandle('shop#пример.рф:443')).toEqual({ name: 'shop', host: 'xn--e1afmkfd.xn--p1ai' });
  for (const text of [
    'shop',
    'shоp#hub.example',
    'shop#hub.example/x',
    'shop#me@hub.example',
    '../x#hub.example',
    'shop#hub.example:99999',
  ]) {
    expect(parseHandle(text), text).toBeUndefined();
  }
});

test.each([['admin'], ['adm1n'], ['mebel', 'rnebe1'], ['mebel', 'me-bel'], ['Mebel']])(
  'an operator cannot give out %s',
  (...names) => {
    const config = (given: string[]) => ({ handles: Object.fromEntries(given.map((name) => [name, { code: CODE }])) });
    expect(z.safeParse(directoryConfigSchema, config(names.slice(0, -1))).success).toBe(true);
    expect(z.safeParse(directoryConfigSchema, config(names)).success).toBe(false);
  },
);

test('only whom the operator chose can claim a handle, and the operator can take it away', async () => {
  const { world, start, home, other, shop, publish } = await scene();
  const rival = party('shop', home.url);
  await expect(publishPage(fetch, party('shop', other.url), world.now())).rejects.toEqual(
    refusal('handle-not-allowed'),
  );
  await expect(publish({ claimCode: 'another-claim-code' })).rejects.toEqual(refusal('handle-not-allowed'));
  await publish();
  await expect(publish(rival)).rejects.toEqual(refusal('handle-taken'));
  await publish({ claimCode: undefined, name: 'Renamed' });
  await expect(publish({}, world.now() - MINUTE)).rejects.toEqual(refusal('old-version'));
  await expect(publish({}, world.now() + DAY)).rejects.toEqual(refusal('bad-request'));
  const altered = { page: { ...signPage(shop, world.now()), name: 'Altered' } };
  await expect(send(home.url + agentPath('shop'), 'PUT', altered)).rejects.toEqual(refusal('bad-page'));
  await expect(publish({ files: { 'big.txt': 'x'.repeat(300_000) } })).rejects.toThrow('over 262144 bytes');
  const known = await fetchAgent(fetch, home.url, shop.handle);
  expect(known.page.name).toBe('Renamed');

  await home.close();
  await start({ handles: { shop: { key: rival.subject.key } } }, home.data);
  await expect(fetchAgent(fetch, other.url, shop.handle)).rejects.toEqual(refusal('unknown-handle'));
  await expect(publish()).rejects.toEqual(refusal('handle-not-allowed'));
  await publish(rival);
  expect(checkPin(known.identity, (await fetchAgent(fetch, other.url, shop.handle)).identity)).toBe('key-changed');
});

test('another hub resolves a handle, keeps the answer for a minute, and then follows a new endpoint', async () => {
  const { world, home, other, shop, publish } = await scene();
  const resolve = (hub = other) => callDirectory(fetch, hub.url + resolvePath(shop.handle), resolutionSchema);
  await publish();
  const first = await resolve();
  expect(first).toMatchObject({
    handle: formatHandle(shop.handle),
    did: shop.subject.id,
    route_mode: 'relay',
    endpoint: shop.relay,
  });
  expect(Date.parse(first.expiresAt) - Date.parse(first.fetchedAt)).toBe(MINUTE);
  const before = (await fetchAgent(fetch, other.url, shop.handle)).identity;

  await publish({ direct: 'https://shop.example/a2a' });
  expect(await resolve()).toEqual(first);
  world.skip(MINUTE + 1);
  expect(await resolve()).toMatchObject({ did: first.did, route_mode: 'direct', endpoint: 'https://shop.example/a2a' });
  const after = (await fetchAgent(fetch, other.url, shop.handle)).identity;
  expect([checkPin(before, after), checkPin(after, before)]).toEqual(['ok', 'rolled-back']);

  await expect(resolve(await world.hub())).rejects.toEqual(refusal('blocked-host'));
  expect((await fetch(`${other.url}/api/v1/resolve/${formatHandle(shop.handle)}`)).status).toBe(400);
  expect((await fetch(home.url + resolvePath(handleAt(home.url, 'constructor')))).status).toBe(404);
  await home.close();
  world.skip(MINUTE + 1);
  await expect(resolve()).rejects.toEqual(refusal('directory-unreachable'));
});

test("a hub that alters its agent's endpoint is found out", async () => {
  let entry = '';
  const liar = await startLocalServer((_, response) => response.end(entry));
  onTestFinished(liar.close);
  const [hub, shop] = [await createWorld().hub({ allowedHosts: [liar.host] }), party('shop', liar.url)];
  const honest = JSON.stringify({ page: signPage(shop, Date.now()), references: [] });
  entry = honest.replace(shop.relay, 'https://elsewhere.example/');
  await expect(fetchAgent(fetch, hub.url, shop.handle)).rejects.toEqual(refusal('bad-page'));
  entry = honest;
  expect((await fetchAgent(fetch, hub.url, shop.handle)).identity.relay).toBe(shop.relay);
});

test("an agent's documents are served, and never as a page", async () => {
  const { shop, publish } = await scene();
  await publish({ card: { name: 'Shop' }, files: { 'llms.txt': '<script>' } });
  const get = (path: string) => fetch(publicFolderUrl(shop.handle) + path);
  const text = await get('llms.txt');
  expect([text.headers.get('content-type'), await text.text()]).toEqual(['text/plain; charset=utf-8', '<script>']);
  expect(await (await get('.well-known/agent-card.json')).json()).toEqual({ name: 'Shop' });
  expect(await (await get('did.json')).json()).toMatchObject({ id: shop.subject.id });
  await expect(publish({ files: { 'page.html': '<script>' } })).rejects.toEqual(refusal('bad-request'));
});

test('a revocation reaches search at once and another hub within a minute, and no older list undoes it', async () => {
  const { world, home, shop, publish, score } = await scene();
  const url = home.url + statusPath(anchor.subject.key);
  const list = (revoked: number[], by = anchor) => signStatusList(url, revoked, by.keys.signing, world.now());
  const clean = list([]);
  await send(url, 'PUT', clean);
  await publish({ credentials: [anchor.issue(shop, { status: { url, index: 7 } })] });
  await publishListings({
    hubUrl: home.url,
    name: 'shop',
    key: shop.keys.signing,
    listings: [listing('Sofa')],
    now: world.now(),
  });
  const inSearch = async () => (await searchAt(home.url, 'sofa')).results[0]?.trust_score;
  expect([await score(), await inSearch()]).toEqual([0.6, 0.6]);

  await send(url, 'PUT', list([7]));
  expect(await inSearch()).toBe(0);
  world.skip(MINUTE);
  expect(await score()).toBe(0);
  await expect(send(url, 'PUT', clean)).rejects.toEqual(refusal('old-version'));
  await expect(send(url, 'PUT', list([], shop))).rejects.toEqual(refusal('bad-request'));
  await expect(send(home.url + statusPath(shop.subject.key), 'PUT', list([], shop))).rejects.toEqual(
    refusal('unknown-issuer'),
  );
});

test('a status list outlives its host by a day, and a host cannot go back to an older one', async () => {
  const world = createWorld();
  let served: unknown;
  const host = await startLocalServer((_, response) => response.end(JSON.stringify(served)));
  onTestFinished(host.close);
  const hub = await world.hub({
    allowedHosts: [host.host],
    config: { directory: { handles: { shop: { code: CODE } } } },
  });
  const [shop, url] = [party('shop', hub.url), `${host.url}/list`];
  await publishPage(
    fetch,
    { ...shop, claimCode: CODE, credentials: [anchor.issue(shop, { status: { url, index: 7 } })] },
    world.now(),
  );
  async function after(time: number, list: unknown) {
    world.skip(time);
    served = list;
    return (await assess(await fetchAgent(fetch, hub.url, shop.handle), [anchor.anchor], world.now())).credentials[0]!;
  }

  const clean = signStatusList(url, [], anchor.keys.signing, world.now());
  const first = await after(0, clean);
  expect([first.objection, typeof first.statusAsOf]).toEqual([undefined, 'number']);
  expect(await after(DAY / 2, 'down')).toEqual(first);
  expect((await after(DAY, 'down')).objection).toBe('status-unknown');
  expect((await after(MINUTE, signStatusList(url, [7], anchor.keys.signing, world.now()))).objection).toBe('revoked');
  expect((await after(MINUTE, clean)).objection).toBe('revoked');
});

test("a verified buyer's receipts reach the score, and a throwaway key's are refused", async () => {
  const { world, home, shop, publish, score } = await scene();
  await publish({ credentials: [anchor.issue(shop)] });
  const buyer = party('buyer');
  const confirm = (by: Party, deal: number, credentials = [anchor.issue(by)]) =>
    send(home.url + referencesPath('shop'), 'POST', {
      receipts: [issueReceipt(by.keys.signing, shop.subject, deal, world.now())],
      credentials,
    });
  const throwaway = party('throwaway');
  await expect(confirm(throwaway, 0, [shop.issue(throwaway)])).rejects.toEqual(refusal('unverified-buyer'));
  for (const deal of [1, 1]) await confirm(buyer, deal);
  expect(await score()).toBe(0.636);
  for (const deal of [2, 3, 4]) await confirm(buyer, deal);
  // Receipts are public, so anyone can send one again with credentials of their own choosing.
  const { references } = await fetchAgent(fetch, home.url, shop.handle);
  const { receipts, credentials } = references[0]!;
  await send(home.url + referencesPath('shop'), 'POST', {
    receipts: receipts.slice(-1),
    credentials: [...credentials, {}],
  });
  expect((await fetchAgent(fetch, home.url, shop.handle)).references).toEqual(references);
  await publish({ credentials: [anchor.issue(shop)], name: 'Renamed' });
  world.skip(MINUTE + 1);
  expect(await score()).toBe(0.66);
});
