import { once } from 'node:events';
import { describe, expect, onTestFinished, test } from 'vitest';
import { WebSocket } from 'ws';
import { newSigner } from '../bench/hub/signing.ts';
import { LIMITS } from '../src/hub/limits.ts';
import { DEVICE_PATH } from '../src/protocol/device-api.ts';
import { MAX_REQUEST_BYTES } from '../src/protocol/envelope.ts';
import { HOUR, MINUTE } from '../src/time/units.ts';
import { from, limitedHub, outcomeOf, sendOn } from './support/limited-hub.ts';
import { startLocalServer } from './support/local-server.ts';

const BEHIND_PROXY = { config: { trustProxy: ['loopback', '10.0.0.0/8'] } };
const ADDRESS = `/a/${'a'.repeat(26)}/`;
const socketTo = (local: string, headers = {}) => new WebSocket(local.replace('http', 'ws') + DEVICE_PATH, { headers });

describe('registration', () => {
  test('a hub on loopback with a public address is not open, even if its proxy adds no header', async () => {
    const { hub, device } = await limitedHub({}, { url: 'https://hub.example', openRegistration: false });
    expect(await outcomeOf(device())).toBe('join-code-needed');
    expect(await outcomeOf(device({ pass: { joinCode: hub.joinCode } }))).toBe('ok');
  });

  test('a hub with no public address is open to this computer, and not to a proxy or a web page', async () => {
    const { device } = await limitedHub({}, { openRegistration: false, ...BEHIND_PROXY });
    const others: Record<string, string>[] = [
      from('127.0.0.1'),
      { 'x-real-ip': '192.0.2.1' },
      { host: 'hub.example' },
      { origin: 'https://a.example' },
    ];
    for (const headers of others) expect(await outcomeOf(device({ headers }))).toBe('join-code-needed');
    expect(await outcomeOf(device())).toBe('ok');
  });

  test('guessing the join code uses up the caller’s tries, and shuts out no known device and nobody else', async () => {
    const { world, hub, device } = await limitedHub(
      { registrationsPerCallerPerHour: 3 },
      { openRegistration: false, ...BEHIND_PROXY },
    );
    const key = newSigner();
    const join = (joinCode: string, caller = '192.0.2.1', as = newSigner()) =>
      outcomeOf(device({ key: as, pass: { joinCode }, headers: from(caller) }));
    expect(await join(hub.joinCode, undefined, key)).toBe('ok');
    expect([await join('a'), await join('b'), await join(hub.joinCode)]).toEqual([
      'join-code-needed',
      'join-code-needed',
      'hub-busy',
    ]);
    expect([await join('', undefined, key), await join(hub.joinCode, '192.0.2.2')]).toEqual(['ok', 'ok']);
    world.skip(HOUR);
    expect(await join(hub.joinCode)).toBe('ok');
  });
});

describe('the caller', () => {
  test.each([
    ['one address', '192.0.2.1', '192.0.2.1', true],
    ['two addresses', '192.0.2.1', '192.0.2.2', false],
    ['a forged entry before the proxy’s own', '198.51.100.1, 192.0.2.1', '198.51.100.2, 192.0.2.1', true],
    ['two addresses behind a second trusted proxy', '192.0.2.1, 10.1.1.1', '192.0.2.2, 10.1.1.1', false],
    ['one /64', '2001:db8:0:1::1', '[2001:DB8:0:1:ffff::2]:443', true],
    ['two /64s', '2001:db8:0:1::1', '2001:db8:0:2::1', false],
    ['an address with a port and as IPv6', '192.0.2.1:5000', '::ffff:192.0.2.1', true],
    ['entries that are no addresses', 'unknown', '<b>', true],
  ])('behind a trusted proxy: %s', async (_name, one, other, areOne) => {
    const { status } = await limitedHub({ requestsPerCallerPerMinute: 1 }, BEHIND_PROXY);
    expect([await status('/healthz', from(one)), await status('/healthz', from(other))]).toEqual([
      200,
      areOne ? 429 : 200,
    ]);
  });

  test.each([[undefined], [['10.0.0.0/8']]])(
    'is the socket’s address when the trusted proxies are %j',
    async (trustProxy) => {
      const { status } = await limitedHub({ requestsPerCallerPerMinute: 1 }, { config: { trustProxy } });
      expect([await status('/healthz', from('192.0.2.1')), await status('/healthz', from('192.0.2.2'))]).toEqual([
        200, 429,
      ]);
    },
  );
});

describe('rates', () => {
  test('one allowance covers every route and the socket, and comes back with time', async () => {
    const { world, local, device, status } = await limitedHub({ requestsPerCallerPerMinute: 3 });
    const phone = await device();
    expect(await status('/no/such/route')).toBe(404);
    for (const path of ['/', '/healthz', ADDRESS, '/api/v1/search?q=a', '/api/v1/feed'])
      expect(await status(path)).toBe(429);
    const response = await fetch(local + ADDRESS, { method: 'POST', body: '{}' });
    expect([response.headers.get('retry-after'), await response.json()]).toMatchObject([
      '60',
      { error: { code: 'hub-busy' } },
    ]);
    expect(await outcomeOf(phone.request('ping', {}))).toBe('hub-busy');
    expect(String((await once(socketTo(local), 'message'))[0])).toContain('Too many requests');
    world.skip(MINUTE);
    expect([await status('/healthz'), await outcomeOf(phone.request('ping', {}))]).toEqual([200, 'ok']);
  });

  test('a device’s allowances hold across its connections, and leave its neighbour alone', async () => {
    const { hub, device } = await limitedHub({ requestsPerDevicePerMinute: 4, fetchesPerDevicePerMinute: 1 });
    const [phone, neighbour] = [await device(), await device()];
    const tab = await device({ key: phone.key });
    const lookUp = (url = 'no address') => outcomeOf(phone.request('lookUpCard', { url }));
    expect([await lookUp(), await lookUp(), await lookUp(hub.url)]).toEqual(['ok', 'hub-busy', 'ok']);
    const pings = [tab, tab, neighbour].map((each) => outcomeOf(each.request('ping', {})));
    expect(await Promise.all(pings)).toEqual(['ok', 'hub-busy', 'ok']);
  });
});

describe('size and nesting', () => {
  const nested = (depth: number): string => '['.repeat(depth) + ']'.repeat(depth);

  test('a body that is too large is refused before it has come', async () => {
    const { dial } = await limitedHub({});
    const head = `POST ${ADDRESS} HTTP/1.1\r\nhost: a\r\nconnection: close\r\n`;
    const declared = await dial(`${head}content-length: ${MAX_REQUEST_BYTES + 1}\r\n\r\n`);
    const endless = await dial(
      `${head}transfer-encoding: chunked\r\n\r\nfffffff\r\n${' '.repeat(MAX_REQUEST_BYTES + 1)}`,
    );
    for (const { ended } of [declared, endless]) expect(await ended).toMatch(/^HTTP\/1.1 413[^]*over 400000 bytes/);
  });

  test('JSON may be 32 deep, and no deeper', async () => {
    const { local } = await limitedHub({});
    const post = async (path: string, body: string) =>
      (await fetch(local + path, { method: 'POST', body, headers: { 'content-type': 'application/json' } })).text();
    expect(await post(ADDRESS, nested(32))).toContain('not a JSON-RPC');
    for (const depth of [33, 100_000]) expect(await post(ADDRESS, nested(depth))).toContain('at most 32 deep');
    expect(await post(`${ADDRESS}files`, nested(33))).toContain('at most 32 deep');
  });

  test('a frame that is too large or too deep closes the socket with the reason', async () => {
    const { local, device, pair } = await limitedHub({});
    const stranger = socketTo(local);
    await once(stranger, 'message');
    const cases = [
      [(await device()).socket, ' '.repeat(MAX_REQUEST_BYTES + 1), 1009],
      [(await device()).socket, `{"id":1,"op":"ping","params":${nested(32)}}`, 1007],
      [stranger, ' '.repeat(5000), 1009],
    ] as const;
    for (const [socket, frame, code] of cases) {
      socket.send(frame);
      expect((await once(socket, 'close'))[0]).toBe(code);
    }
    expect(await sendOn(await pair(), 262_144 + 48)).toBe('taken');
  });
});

describe('connections', () => {
  test.each([
    ['connectionsPerCaller', 429],
    ['connections', 503],
  ])('%s counts those that say nothing, and a place is free once one ends', async (limit, status) => {
    const hub = await limitedHub({ [limit]: 2 });
    const [first] = [await hub.dial(), await hub.dial()];
    const third = await hub.dial('GET /healthz HTTP/1.1\r\nhost: a\r\n\r\n');
    expect(await third.ended).toMatch(new RegExp(`^HTTP/1.1 ${status}[^]*hub-busy[^]*}$`));
    first.socket.destroy();
    await expect.poll(() => hub.status('/healthz')).toBe(200);
  });

  test('behind a proxy, sockets count against their callers and not against the proxy', async () => {
    const { device, status } = await limitedHub({ connectionsPerCaller: 2 }, BEHIND_PROXY);
    const [phone] = [await device({ headers: from('192.0.2.1') }), await device({ headers: from('192.0.2.1') })];
    expect([await status('/healthz', from('192.0.2.1')), await status('/healthz', from('192.0.2.2'))]).toEqual([
      429, 200,
    ]);
    phone.socket.close();
    await expect.poll(() => status('/healthz', from('192.0.2.1'))).toBe(200);
  });

  test('a device has only so many', async () => {
    const { device } = await limitedHub({ connectionsPerDevice: 1 });
    const { key, socket } = await device();
    expect([await outcomeOf(device({ key })), await outcomeOf(device())]).toEqual(['hub-busy', 'ok']);
    socket.close();
    await expect.poll(() => outcomeOf(device({ key }))).toBe('ok');
  });

  test('the silent, the slow and those that never say hello are dropped, and a device is not', async () => {
    const { local, dial, device } = await limitedHub({ greetingSeconds: 1, requestSeconds: 1 });
    const phone = await device();
    const slow = [
      await dial('GET / HTTP/1.1\r\nx: '),
      await dial(`POST ${ADDRESS} HTTP/1.1\r\nhost: a\r\ncontent-length: 9999\r\n\r\n`),
    ];
    const drip = setInterval(() => slow.forEach(({ socket }) => socket.write('a')), 200);
    const silent = await dial();
    await Promise.all([silent.ended, once(socketTo(local), 'close')]);
    for (const { ended } of slow) expect(await ended).toContain('408');
    clearInterval(drip);
    expect(await outcomeOf(phone.request('ping', {}))).toBe('ok');
  });

  test('a device that asks and never reads is dropped', async () => {
    const { device, pair } = await limitedHub({ connectionsPerDevice: 1 });
    const link = await pair();
    await sendOn(link, 250_000);
    link.recipient.socket.pause();
    for (let times = 0; times < 150; times++) void outcomeOf(link.recipient.request('fetch', {}));
    await expect.poll(() => outcomeOf(device({ key: link.recipient.key })), { timeout: 20_000 }).toBe('ok');
    link.recipient.socket.terminate();
  });
});

test('a connection has only so many requests under way', async () => {
  const silent = await startLocalServer(() => undefined);
  onTestFinished(silent.close);
  const { pair } = await limitedHub({}, { allowedHosts: [silent.host] });
  const { sender, url } = await pair();
  const params = {
    url: url.replace(new URL(url).host, silent.host),
    request: { kind: 'parley.invite.open', proof: 'a' },
  } as const;
  for (let count = 0; count < LIMITS.requestsInFlight; count++) void outcomeOf(sender.request('ask', params));
  expect(await outcomeOf(sender.request('ping', {}))).toBe('hub-busy');
});
