import { expect, onTestFinished, test } from 'vitest';
import * as z from 'zod/mini';
import { withProof, type Json } from '../src/protocol/data-integrity.ts';
import { referencesPath } from '../src/protocol/public/directory-api.ts';
import { callDirectory, fetchAgent, publishPage } from '../src/protocol/public/directory-client.ts';
import { signPage } from '../src/protocol/public/directory-page.ts';
import { MINUTE, SECOND } from '../src/time/units.ts';
import { assess } from '../src/trust/assess.ts';
import { issueReceipt } from '../src/trust/issue.ts';
import { signStatusList } from '../src/trust/status-list.ts';
import { FIRM, party, type Party } from '../src/trust/testing/parties.ts';
import { startLocalServer } from './support/local-server.ts';
import { createWorld } from './support/world.ts';

const anchor = party('anchor');
const claimCode = 'a-long-claim-code';

async function verifiedShop(allowedHosts: string[] = []) {
  const world = createWorld();
  const directory = { handles: { shop: { code: claimCode } }, anchors: [anchor.anchor] };
  const hub = await world.hub({ allowedHosts, config: { directory } });
  const shop = party('shop', hub.url);
  await publishPage(fetch, { ...shop, claimCode, credentials: [anchor.issue(shop)] }, world.now());

  function confirm({ keys: { signing } }: Party, credentials: Json[], fragment = 'key', more: Json = {}) {
    world.skip(SECOND);
    const { proof: _, ...receipt } = issueReceipt(signing, shop.subject, world.now(), world.now());
    const receipts = [withProof({ ...receipt, ...more }, signing, world.now(), `${signing.did}#${fragment}`)];
    return callDirectory(fetch, hub.url + referencesPath('shop'), z.unknown(), 'POST', { receipts, credentials });
  }
  const references = async () => (await fetchAgent(fetch, hub.url, shop.handle)).references;
  async function restart(): Promise<void> {
    await hub.close();
    await world.hub({ port: hub.port, data: hub.data, allowedHosts, config: { directory } });
  }
  return { world, hub, shop, confirm, references, restart };
}

test('a buyer has one place among the references, however it names its key and however many keys it has', async () => {
  const { confirm, references } = await verifiedShop();
  const [buyer, rival] = [party('buyer'), party('rival')];
  await confirm(buyer, [anchor.issue(buyer)]);
  for (const fragment of ['0', '1', '2', '3']) await confirm(rival, [anchor.issue(rival)], fragment);
  for (const key of [party('one'), party('two')]) await confirm(key, [anchor.issue(key, { claims: FIRM })]);
  expect((await references()).map(({ receipts }) => receipts.length)).toEqual([1, 3, 1]);
});

test("a buyer's receipt cannot make the seller's entry unreadable to other hubs", async () => {
  const { world, hub, shop, confirm } = await verifiedShop();
  const other = await world.hub({ allowedHosts: [shop.handle.host] });
  const rival = party('rival');
  const nested = (depth: number): unknown => JSON.parse('['.repeat(depth) + ']'.repeat(depth));
  const isTaken = (depth: number) =>
    confirm(rival, [anchor.issue(rival)], 'key', { note: nested(depth) }).then(Boolean, () => false);
  let [taken, refused] = [1, 256];
  while (refused - taken > 1) {
    const depth = (taken + refused) >> 1;
    if (await isTaken(depth)) taken = depth;
    else refused = depth;
  }
  const { references } = await fetchAgent(fetch, hub.url, shop.handle);
  expect(references).toHaveLength(1);
  expect((await fetchAgent(fetch, other.url, shop.handle)).references).toEqual(references);
});

test("a receipt makes the hub fetch only the status lists that its anchors' signatures lead to", async () => {
  const asked: unknown[] = [];
  const host = await startLocalServer(({ url }, response) => {
    asked.push(url);
    response.end(JSON.stringify(signStatusList(host.url + url, [], anchor.keys.signing, Date.now())));
  });
  onTestFinished(host.close);
  const { confirm } = await verifiedShop([host.host]);
  const buyer = party('buyer');
  const from = (issuer: Party, path: string) => issuer.issue(buyer, { status: { url: host.url + path, index: 1 } });
  const unproven = [from(party('stranger'), '/stranger'), { ...from(anchor, '/altered'), name: 'Altered' }];
  await expect(confirm(buyer, unproven)).rejects.toMatchObject({ code: 'unverified-buyer' });
  await confirm(buyer, [...unproven, from(anchor, '/real')]);
  expect(asked).toEqual(['/real']);
});

test('a hub refuses a page that is older than the one it held, even after an outage', async () => {
  let entry = '';
  const home = await startLocalServer((_, response) => response.end(entry));
  onTestFinished(home.close);
  const world = createWorld();
  const [hub, shop, start] = [await world.hub({ allowedHosts: [home.host] }), party('shop', home.url), world.now()];
  function versionAfter(version?: number) {
    entry = JSON.stringify({ page: version && signPage(shop, version), references: [] });
    world.skip(MINUTE + 1);
    return fetchAgent(fetch, hub.url, shop.handle).then(
      ({ identity }) => identity.version,
      ({ code }: { code: string }) => code,
    );
  }
  expect(await versionAfter(start)).toBe(start);
  expect(await versionAfter(start - 1)).toBe('old-version');
  expect(await versionAfter()).toBe('bad-page');
  expect(await versionAfter(start - 1)).toBe('old-version');
  expect(await versionAfter(start + 1)).toBe(start + 1);
});

test.each(['an anchor', 'an accredited issuer'])(
  "a restart does not let the host of %s's list undo a revocation",
  async (who) => {
    let served: unknown;
    const host = await startLocalServer((_, response) => response.end(JSON.stringify(served)));
    onTestFinished(host.close);
    const { world, hub, shop, restart } = await verifiedShop([host.host]);
    const issuer = who === 'an anchor' ? anchor : party('bank');
    const status = { url: `${host.url}/list`, index: 7 };
    const list = (revoked: number[], age: number) =>
      signStatusList(status.url, revoked, issuer.keys.signing, world.now() - age);
    const chain = issuer === anchor ? [] : [anchor.issue(issuer, { kind: 'IssuerAccreditation' })];
    const objection = async () => {
      const { credentials } = await assess(await fetchAgent(fetch, hub.url, shop.handle), [anchor.anchor], world.now());
      return credentials[0]?.objection;
    };

    served = list([7], MINUTE);
    await publishPage(fetch, { ...shop, credentials: [issuer.issue(shop, { status }), ...chain] }, world.now());
    served = list([], 2 * MINUTE);
    await restart();
    await expect.poll(objection, { timeout: 20_000 }).toBeOneOf(['revoked', undefined]);
    expect(await objection()).toBe('revoked');
    served = list([], 0);
    world.skip(MINUTE);
    expect(await objection()).toBeUndefined();
  },
);
