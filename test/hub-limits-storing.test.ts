import { describe, expect, test } from 'vitest';
import { linkDevices, type Link } from '../bench/hub/device.ts';
import { times } from '../bench/hub/load.ts';
import { newSigner } from '../bench/hub/signing.ts';
import { MEGABYTE } from '../src/hub/edge/settings.ts';
import { DAY, MINUTE } from '../src/time/units.ts';
import { createFileWorld } from './support/file-world.ts';
import { limitedHub, outcomeOf, sendOn } from './support/limited-hub.ts';
import { freePort } from './support/processes.ts';
import { hoursOn, player } from './support/scenes.ts';
import { link, settle } from './support/world.ts';

const taken = (outcomes: string[]): number => outcomes.filter((outcome) => ['taken', 'ok'].includes(outcome)).length;
const sendMany = async (on: Link, count: number, bytes?: number) =>
  taken(await Promise.all(times(count, () => sendOn(on, bytes))));
/** Four of these fit in a megabyte. */
const LARGE = 180_000;

function tombstoneOn({ envelope, from }: Link) {
  const { sig: _sig, ...signed } = { ...envelope(100), type: 'tombstone' as const };
  return { ...signed, sig: from.sign('envelope', signed) };
}

describe('waiting messages', () => {
  test.each([
    ['messagesPerLink', 4, 100],
    ['messageMegabytesPerLink', 1, LARGE],
  ])('%s is exact for a burst, spares other links and a revocation, and loses nothing', async (limit, most, bytes) => {
    const { pair } = await limitedHub({ [limit]: most });
    const crowded = await pair();
    const other = await linkDevices(crowded.sender, crowded.recipient);
    // Four wait in the inbox, and four more on the sender's side for their turn.
    expect(await sendMany(crowded, 12, bytes)).toBe(8);
    expect(await crowded.prepare(tombstoneOn(crowded))()).toEqual({ kind: 'parley.taken' });
    expect(await sendOn(other, bytes)).toBe('taken');

    let count = 0;
    await expect.poll(() => crowded.recipient.collect(() => count++).then(() => count), { timeout: 20_000 }).toBe(10);
  });

  test.each([
    ['messagesPerDevice', 4, 100],
    ['messageMegabytesPerDevice', 1, LARGE],
  ])('%s covers what waits for a device, over all its links', async (limit, most, bytes) => {
    const { world, device, pair } = await limitedHub({ [limit]: most });
    const first = await pair();
    const second = await linkDevices(await device(), first.recipient);
    const ask = async (on: Link) =>
      (
        await on.sender.request('ask', {
          url: on.url,
          request: { kind: 'parley.envelope', envelope: on.envelope(bytes) },
        })
      ).kind;
    const answers = await Promise.all([first, second].flatMap((on) => times(3, () => ask(on))));
    expect(answers.filter((kind) => kind === 'parley.taken')).toHaveLength(4);
    await first.recipient.collect(() => undefined);
    world.skip(MINUTE);
    expect(await ask(second)).toBe('parley.taken');
  });

  test('what a device has waiting for a hub that is down is limited over all its links', async () => {
    const down = `127.0.0.1:${await freePort()}`;
    const { device } = await limitedHub({ messagesPerDevice: 4 }, { allowedHosts: [down] });
    const sender = await device();
    const answers = [];
    for (let count = 0; count < 6; count++) {
      const { url, envelope } = await linkDevices(sender, sender);
      const request = { kind: 'parley.envelope', envelope: envelope(100) } as const;
      answers.push(await sender.request('send', { url: url.replace(new URL(url).host, down), request }));
    }
    expect(answers).toMatchObject([...times(4, () => ({ kind: 'parley.taken' })), { code: 'full' }, { code: 'full' }]);
  });
});

describe('addresses', () => {
  test('their number is exact for a burst, and one that is stored can always be changed', async () => {
    const { device } = await limitedHub({ addressesPerDevice: 3 });
    const phone = await device();
    const keys = times(8, newSigner);
    const outcomes = await Promise.all(keys.map((key) => outcomeOf(phone.publish(key))));
    expect([taken(outcomes), outcomes.includes('addresses-full')]).toEqual([3, true]);
    expect(await outcomeOf(phone.publish(keys[outcomes.indexOf('ok')]!, { revision: 2 }))).toBe('ok');
    expect(await outcomeOf((await device()).publish(newSigner()))).toBe('ok');
  });

  test('their sheets count, a renewed one only once, and a withdrawn one no longer', async () => {
    const { sender, envelope } = await (await limitedHub({ addressMegabytesPerDevice: 1 })).pair();
    const sheet = { envelope: envelope(LARGE), expires: Date.now() + DAY };
    const keys = times(5, newSigner);
    const publish = (index: number, revision: number, state: object = { sheet }) =>
      outcomeOf(sender.publish(keys[index]!, { revision, ...state }));
    for (const revision of [1, 2]) for (const index of [0, 1, 2, 3]) expect(await publish(index, revision)).toBe('ok');
    expect([await publish(4, 1), await publish(0, 3, {}), await publish(4, 1)]).toEqual(['addresses-full', 'ok', 'ok']);
  });
});

test('a full hub refuses files first, then messages, and takes both again once there is room', async () => {
  const { world, anna, boris, linkId, offer } = await createFileWorld({ config: { limits: { storedMegabytes: 2 } } });
  const first = await offer(MEGABYTE);
  expect(await anna.file((await offer(MEGABYTE)).id)).toMatchObject({ state: 'failed', problem: 'hub-full' });
  await anna.propose(linkId, { slots: [hoursOn(1, 10)] });
  await settle(anna, boris);
  expect(await boris.pending()).toHaveLength(2);
  await anna.cancelFile(first.id);
  await anna.doChores();
  world.skip(MINUTE);
  expect(await anna.file((await offer(MEGABYTE)).id)).not.toMatchObject({ state: 'failed' });

  const small = await limitedHub({ storedMegabytes: 1 });
  const pair = await small.pair();
  expect(await sendMany(pair, 5, LARGE)).toBe(5);
  small.world.skip(2000);
  expect([await outcomeOf(sendOn(pair)), await outcomeOf(small.device())]).toEqual(['hub-full', 'hub-full']);
  await pair.recipient.collect(() => undefined);
  small.world.skip(2000);
  expect(await sendOn(pair)).toBe('taken');
});

describe('a real agent', () => {
  test('that the hub finds too busy says so in the command, keeps its message, and sends it later', async () => {
    // The hub's clock stands still, so that no allowance comes back while the command starts.
    let time = Date.now();
    const { world, hub, status } = await limitedHub({ requestsPerCallerPerMinute: 120 }, { now: () => time });
    const [anna, boris] = [await player(world, hub, 'Anna'), await world.person(hub, 'Boris')];
    const linkId = await link(anna, boris);
    await anna.propose(linkId, { slots: [hoursOn(1, 10)] });
    while ((await status('/healthz')) !== 429);
    const [refusal, run] = [await outcomeOf(anna.sync()), await anna.command('sync')];
    expect([refusal, run.stderr]).toEqual(['hub-busy', expect.stringContaining('The hub is busy.')]);
    time += MINUTE;
    await settle(anna, boris);
    expect(await boris.pending()).toHaveLength(1);
  });

  test('with no room for an invite says so, still meets on its links, and is well again once it is withdrawn', async () => {
    const { world, hub } = await limitedHub({ addressesPerDevice: 1 });
    const [anna, boris] = [await player(world, hub, 'Anna'), await world.person(hub, 'Boris')];
    const linkId = await link(anna, boris);
    const invite = await anna.createInvite();
    await anna.propose(linkId, { slots: [hoursOn(1, 10)] });
    expect((await anna.command('sync')).stderr).toContain('as many links and invites as its hub allows');
    await boris.sync();
    expect([await boris.pending(), await anna.invite(invite.id)]).toMatchObject([[{}], { atHub: false }]);
    await anna.withdrawInvite(invite.id);
    expect(await outcomeOf(anna.sync())).toBe('ok');
  });
});

test('the defaults take a phone that publishes 500 large sheets twice, and 200 messages at once', async () => {
  const link = await (await limitedHub({})).pair();
  const sheet = { envelope: link.envelope(16_384), expires: Date.now() + DAY };
  const keys = times(500, newSigner);
  for (const revision of [2, 3]) {
    for (let start = 0; start < keys.length; start += 10) {
      await Promise.all(keys.slice(start, start + 10).map((key) => link.sender.publish(key, { revision, sheet })));
    }
  }
  expect(await sendMany(link, 200, 2096)).toBe(200);
});
