import type { ServerResponse } from 'node:http';
import { pino } from 'pino';
import { expect, onTestFinished, test, vi } from 'vitest';
import { WebSocket } from 'ws';
import { openSqliteStorage } from '../src/hub/storage/sqlite.ts';
import { MINUTE } from '../src/time/units.ts';
import { insideHub } from './support/backstage.ts';
import { startMockPeer } from './support/mock-peer.ts';
import { scratchFolder } from './support/processes.ts';
import { friendsOnTwoHubs, hoursOn } from './support/scenes.ts';
import { createWorld, link, settle } from './support/world.ts';

test("a tombstone lost by the other person's hub is repeated until their agent has closed the link", async () => {
  const { world, borissHub, start, anna, boris, linkId } = await friendsOnTwoHubs();
  await anna.revoke(linkId);
  await anna.sync();
  await borissHub.close();
  await start(borissHub.port);
  await boris.reconnect().then(boris.sync);
  expect(await boris.people()).toMatchObject([{ state: 'active' }]);

  world.skip(16 * MINUTE);
  await settle(anna, boris);
  expect(await boris.people()).toMatchObject([{ state: 'revoked' }]);
  world.skip(31 * MINUTE);
  await anna.sync();
  expect((await anna.person(linkId))?.delivery).toBe('delivered');
});

test('a hub forwards nothing from a revoked address, even if it failed to empty the queue', async () => {
  const { world, annasHub, borissHub, start, anna, boris, linkId } = await friendsOnTwoHubs();
  await Promise.all([annasHub.close(), borissHub.close()]);
  const disk = openSqliteStorage(annasHub.data, world.now);
  const storage = { ...disk, queues: { ...disk.queues, purge: async () => undefined } };
  const allowedHosts = [`127.0.0.1:${borissHub.port}`];
  const hub = await world.hub({ port: annasHub.port, data: annasHub.data, storage, allowedHosts });
  await anna.propose(linkId, { slots: [hoursOn(1, 10)] });
  await anna.reconnect().then(anna.sync);
  await anna.revoke(linkId);
  await anna.sync();

  await start(borissHub.port, borissHub.data);
  await expect.poll(insideHub(hub).forwardQueues, { timeout: 20_000 }).toEqual([]);
  await boris.reconnect().then(boris.sync);
  expect(await boris.people()).toMatchObject([{ state: 'revoked' }]);
  expect(await boris.meetings()).toEqual([]);
});

test('a message that is being sealed when the link is revoked stays on the device', async () => {
  const world = createWorld();
  const hub = await world.hub();
  const frames: string[] = [];
  const anna = await world.person(hub, 'Anna', 'UTC', {
    openSocket(url) {
      const socket = new WebSocket(url);
      const send = socket.send.bind(socket);
      return Object.assign(socket, { send: (text: string) => (frames.push(text), send(text)) });
    },
  });
  const linkId = await link(anna, await world.person(hub, 'Boris'));
  await anna.propose(linkId, { slots: [hoursOn(1, 10)] });
  frames.length = 0;
  const encrypt = crypto.subtle.encrypt.bind(crypto.subtle);
  const sealing = vi.spyOn(crypto.subtle, 'encrypt');
  onTestFinished(() => sealing.mockRestore());
  sealing.mockImplementationOnce((...args) => anna.revoke(linkId).then(() => encrypt(...args)));
  await anna.sync();
  expect(new Set(frames.join().match(/(?<="type":")\w+/g))).toEqual(new Set(['tombstone']));
});

test('a revocation that fails halfway sends a plain peer nothing more, and is finished by the next try', async () => {
  const [world, peer, data] = [createWorld(), await startMockPeer(), scratchFolder()];
  const disk = openSqliteStorage(data, world.now);
  const purge = vi.fn(disk.queues.purge.bind(disk.queues));
  const storage = { ...disk, queues: { ...disk.queues, purge } };
  const hub = await world.hub({ data, storage, allowedHosts: [peer.host], log: pino({ level: 'silent' }) });
  const anna = await world.person(hub, 'Anna');
  const id = (await anna.join(peer.invite))!;
  await expect.poll(() => anna.sync().then(() => anna.person(id))).toMatchObject({ state: 'active' });
  const { behave } = peer;
  let held: ServerResponse | undefined;
  peer.behave = (response) => void (held = response);
  await anna.propose(id, { slots: [hoursOn(1, 10)] });
  await anna.sync();
  await expect.poll(() => held).toBeDefined();

  purge.mockRejectedValueOnce(new Error('the disk failed'));
  await anna.revoke(id);
  await expect(anna.sync()).rejects.toMatchObject({ code: 'hub-failed' });
  peer.calls.length = 0;
  peer.behave = behave;
  held?.destroy();
  const address = purge.mock.calls[0]?.[1];
  await expect
    .poll(async () => (await disk.records.get(`calls.${address}`))?.value ?? [], { timeout: 10_000 })
    .toEqual([]);
  expect(peer.calls).toEqual([]);

  purge.mockClear();
  await anna.sync();
  expect(purge).toHaveBeenCalled();
  await expect.poll(() => peer.calls[0]?.params.message?.parts[0]?.data.kind).toBe('tp.link.revoke');
});
