import { expect, onTestFinished, test } from 'vitest';
import { times } from '../bench/hub/load.ts';
import { newSigner, signedEnvelope } from '../bench/hub/signing.ts';
import { shareOf } from '../src/hub/edge/callers.ts';
import { NO_METER } from '../src/hub/edge/meter.ts';
import { createRoom } from '../src/hub/edge/room.ts';
import { DEFAULT_LIMITS, type Limits } from '../src/hub/edge/settings.ts';
import { calendar } from '../src/calendar/ics/testing/calendars.ts';
import { relayCall, relayReplyIn } from '../src/protocol/a2a.ts';
import { addressOf, addressUrl } from '../src/protocol/address.ts';
import { DAY, MINUTE } from '../src/time/units.ts';
import { from, limitedHub, outcomeOf, sendOn } from './support/limited-hub.ts';
import { startLocalServer } from './support/local-server.ts';
import { player } from './support/scenes.ts';
import { createShopWorld } from './support/shop-world.ts';
import { link } from './support/world.ts';

const BEHIND_PROXY = { config: { trustProxy: ['loopback'] } };
const ADDRESS = `/a/${'a'.repeat(26)}/`;
const neighbour = (index: number) => from(`2001:db8:1:${index}::1`);
const OUTSIDER = from('2001:db8:2::1');

test('the callers of one IPv6 /48 share four callers’ requests', async () => {
  const { status } = await limitedHub({ requestsPerCallerPerMinute: 1 }, BEHIND_PROXY);
  const statuses = [];
  for (const index of [0, 0, 0, 1, 2, 3, 4]) statuses.push(await status('/healthz', neighbour(index)));
  expect([...statuses, await status('/healthz', OUTSIDER)]).toEqual([200, 429, 429, 200, 200, 200, 429, 200]);
});

test('and four callers’ connections', async () => {
  const { device, status } = await limitedHub({ connectionsPerCaller: 1 }, BEHIND_PROXY);
  const [first] = await Promise.all([0, 1, 2, 3].map((index) => device({ headers: neighbour(index) })));
  expect([await status('/healthz', neighbour(4)), await status('/healthz', OUTSIDER)]).toEqual([429, 200]);
  first?.socket.close();
  await expect.poll(() => status('/healthz', neighbour(4))).toBe(200);
});

test('at a crowded hub, a stranger who lingers gives way, and a device never does', async () => {
  const { world, device, dial } = await limitedHub({ connections: 2, greetingSeconds: 600 });
  const phone = await device();
  const stranger = await dial('GET /healthz HTTP/1.1\r\nhost: a\r\n\r\nGET /');
  await expect.poll(() => stranger.socket.bytesRead).toBeGreaterThan(0);
  world.skip(MINUTE);
  const later = await device();
  await stranger.ended;
  world.skip(MINUTE);
  expect(await (await dial()).ended).toContain('503');
  for (const each of [phone, later]) expect(await outcomeOf(each.request('ping', {}))).toBe('ok');
});

test('bodies under way are limited for a caller and in all, and small ones still pass', async () => {
  const { local, dial } = await limitedHub({ bodyMegabytes: 2, bodyMegabytesPerCaller: 1 }, BEHIND_PROXY);
  const head = `POST ${ADDRESS} HTTP/1.1\r\nhost: a\r\ncontent-length: 400000\r\n`;
  const stall = (caller: string) =>
    Promise.all(times(3, () => dial(`${head}x-forwarded-for: ${caller}\r\n\r\n${' '.repeat(330_000)}`)));
  async function post(caller: string, bytes = 300_000, path = ADDRESS) {
    const headers = { ...from(caller), 'content-type': 'application/json' };
    const response = await fetch(local + path, { method: 'POST', headers, body: ' '.repeat(bytes) });
    await response.text();
    return response.status;
  }
  const stalled = await stall('192.0.2.1');
  await expect.poll(() => post('192.0.2.1')).toBe(429);
  expect(await post('192.0.2.2')).toBe(200);
  await stall('192.0.2.2');
  await expect.poll(() => post('192.0.2.3')).toBe(429);
  expect([await post('192.0.2.3', 300_000, '/api/v1/checkup'), await post('192.0.2.1', 4000)]).toEqual([429, 200]);
  for (const { socket } of stalled) socket.destroy();
  await expect.poll(() => post('192.0.2.1')).toBe(200);
  for (let count = 0; count < 5; count++) expect(await post('192.0.2.1')).toBe(200);
});

test('a hub at storedMegabytes is healthy, since collecting mail is what makes room', async () => {
  const { world, pair, status } = await limitedHub({ storedMegabytes: 1 });
  const crowded = await pair();
  await Promise.all(times(5, () => sendOn(crowded, 180_000)));
  world.skip(2000);
  expect([await outcomeOf(sendOn(crowded)), await status('/healthz')]).toEqual(['hub-full', 200]);
});

test('a full inbox is not measured again for each new sender', async () => {
  let measurements = 0;
  const measure = async (_device: string, address?: string) => {
    measurements++;
    return { count: address ? 0 : DEFAULT_LIMITS.messagesPerDevice, bytes: 0 };
  };
  const ifRoom = createRoom(measure, { limits: DEFAULT_LIMITS, meter: NO_METER, now: () => 0 });
  const send = (address: string, endsLink = false) =>
    ifRoom({ device: 'shop', address, bodyBytes: 1, endsLink }, async () => 'added');
  for (const address of 'abcde') expect(await send(address)).toBe('full');
  expect([measurements, await send('f', true)]).toEqual([2, 'added']);
});

/** A shop that is offline. `send` writes to it under a fresh key. */
async function closedShop(limits: Partial<Limits>) {
  const { shopHub, shopHubOptions, openShop, market, files, ...world } = await createShopWorld();
  await (await openShop()).close();
  const address = addressOf((await market.lookUp(files.handle)).signingKey);
  const url = addressUrl(shopHub.url, address);
  let hub = shopHub;
  async function restartHub() {
    await hub.close();
    const config = { ...shopHubOptions.config, ...BEHIND_PROXY.config, limits };
    hub = await world.hub({ ...shopHubOptions, data: shopHub.data, config });
  }
  async function send(caller: string, bytes = 100) {
    const key = newSigner();
    const { sig: _sig, ...signed } = { ...signedEnvelope(key, address, bytes), type: 'quiet' as const };
    const call = relayCall(
      { kind: 'parley.envelope', envelope: { ...signed, sig: key.sign('envelope', signed) } },
      'id',
    );
    const response = await fetch(url, { ...call, headers: { ...call.headers, ...from(caller), connection: 'close' } });
    const reply = relayReplyIn(await response.json());
    return reply?.kind === 'parley.refused' ? reply.code : reply?.kind;
  }
  await restartHub();
  /** Each shop groups callers in its own way, so now and then two of them have one share. */
  const apartFrom = (caller: string) =>
    ['192.0.2.7', '192.0.2.8', '192.0.2.9'].find((other) => shareOf(other, address) !== shareOf(caller, address))!;
  return { world, openShop, restartHub, send, apartFrom };
}

test('fresh keys let a caller write to a shop no faster', async () => {
  const { world, send } = await closedShop({ shopMessagesPerCallerPerMinute: 2 });
  const outcomes = [];
  for (const last of [1, 1, 1, 2]) outcomes.push(await send(`192.0.2.${last}`));
  expect(outcomes).toEqual(['parley.taken', 'parley.taken', 'full', 'parley.taken']);
  world.skip(MINUTE);
  expect(await send('192.0.2.1')).toBe('parley.taken');
});

test('by default one caller gets a hundredth of a closed shop’s inbox, however long it goes on', async () => {
  const { world, openShop, restartHub, send, apartFrom } = await closedShop({});
  async function takenOf(callers: string[], bytes?: number): Promise<number> {
    let taken = 0;
    for (const caller of callers) if ((await send(caller, bytes)) === 'parley.taken') taken++;
    return taken;
  }
  expect(await takenOf(times(110, (index) => `2001:db8:1:${index}::1`))).toBe(100);
  await restartHub();
  world.skip(DAY);
  const other = apartFrom('2001:db8:1/0');
  expect(await send('2001:db8:1:ffff::1')).toBe('full');
  expect(
    await takenOf(
      times(30, () => other),
      65_536,
    ),
  ).toBe(23);
  await openShop();
  await expect.poll(() => send('2001:db8:1::1'), { timeout: 20_000, interval: 250 }).toBe('parley.taken');
});

test.each(['the app', 'the command'])('with no room for an invite, %s still refreshes feeds', async (who) => {
  let fetches = 0;
  const feed = await startLocalServer((_, response) => response.end(calendar(), () => fetches++));
  onTestFinished(feed.close);
  const { world, hub } = await limitedHub({ addressesPerDevice: 1 }, { allowedHosts: [feed.host] });
  const anna = await player(world, hub, 'Anna');
  await link(anna, await world.person(hub, 'Boris'));
  await anna.saveCalendar(await anna.draftFeed(`${feed.url}/basic.ics`));
  await anna.createInvite();
  world.skip(DAY);
  if (who === 'the command') await anna.command('sync');
  else await anna.close().then(() => anna.stayConnected(() => undefined));
  await expect.poll(() => fetches, { timeout: 5000 }).toBe(2);
});
