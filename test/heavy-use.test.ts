import { expect, onTestFinished, test, vi } from 'vitest';
import { createAgent } from '../src/agent/agent.ts';
import type { MeetingView } from '../src/agent/meetings/views.ts';
import { openDiskPorts } from '../src/cli/profile/ports.ts';
import { DAY, HOUR } from '../src/time/units.ts';
import { memoryStore } from './support/memory.ts';
import { scratchFolder } from './support/processes.ts';
import { hoursOn } from './support/scenes.ts';
import { approveFirst, createWorld, link } from './support/world.ts';

async function linkedPair() {
  const world = createWorld();
  const hub = await world.hub();
  const person = (name: string) => world.person(hub, name, 'UTC', { store: memoryStore() });
  const [anna, boris] = await Promise.all([person('Anna'), person('Boris')]);
  return { anna, boris, id: await link(anna, boris) };
}

test('a second look reads only the ledger, and still sees what another tab has written', async () => {
  const { anna, id } = await linkedPair();
  await anna.people();
  const ranges = vi.spyOn(anna.ports.store, 'range');
  await anna.people();
  expect(ranges).not.toHaveBeenCalled();
  for (const nickname of ['Borya', 'Bob']) {
    await createAgent(anna.ports).setPreferences(id, { nickname });
    expect(await anna.people()).toMatchObject([{ name: nickname }]);
  }
});

test('waiting mail shares a few writes, and none of it is acknowledged if one of them fails', async () => {
  const { anna, boris, id } = await linkedPair();
  for (let day = 1; day <= 30; day++) await boris.propose(id, { slots: [hoursOn(day, 10)] });
  await boris.sync();
  const commit = vi.spyOn(anna.ports.store, 'commit').mockRejectedValueOnce(new Error('disk full'));
  await expect(anna.sync()).rejects.toThrow('disk full');
  expect(await anna.pending()).toEqual([]);
  await anna.sync();
  expect(await anna.pending()).toHaveLength(30);
  expect(commit.mock.calls.length).toBeLessThan(10);
});

test('meetings are found by each of their times, however long they are or far apart', async () => {
  const { anna, id } = await linkedPair();
  const [start] = hoursOn(3, 10);
  const long = await anna.propose(id, { slots: [[start, start + 7 * DAY]] });
  const split = await anna.propose(id, { slots: [hoursOn(1, 10), hoursOn(60, 10)] });
  await anna.cancelMeeting(await anna.propose(id, { slots: [hoursOn(1, 8)] }));
  const last = await anna.propose(id, { slots: [hoursOn(30, 10)] });
  expect(await anna.conflictsAt([start - HOUR, start + 1])).toMatchObject([{ meeting: long }]);
  for (const day of [1, 60]) expect(await anna.conflictsAt(hoursOn(day, 10))).toMatchObject([{ meeting: split }]);
  const next = async (count: number) =>
    (await anna.nextMeetings(count, ({ isLive }: MeetingView) => isLive)).map((meeting) => meeting.id);
  expect([await next(1), await next(2), await next(9)]).toEqual([[split], [split, long], [split, long, last]]);
});

test('another process’s erasing and restoring are seen by an agent that has read everything before', async () => {
  const world = createWorld();
  const hub = await world.hub();
  const folder = scratchFolder();
  const [one, other] = [openDiskPorts(folder), openDiskPorts(folder)];
  onTestFinished(() => [one, other].forEach((ports) => ports.close()));
  const [watcher, anna] = [createAgent(one), createAgent(other)];
  const seen = async () => [(await watcher.profile())?.name, (await watcher.people()).map(({ name }) => name)];

  expect(await seen()).toEqual([undefined, []]);
  await anna.createIdentity({ name: 'Anna', zone: 'UTC', hubUrl: hub.url });
  const id = await link(anna, await world.person(hub, 'Boris'));
  expect(await seen()).toEqual(['Anna', ['Boris']]);
  const backup = await anna.makeBackup();
  await anna.erase();
  expect([await seen(), await anna.people()]).toEqual([[undefined, []], []]);
  await anna.restore(backup, { hubUrl: hub.url, keep: [id] });
  expect(await seen()).toEqual(['Anna', ['Boris']]);

  // Each step of either must build on the other's last one.
  for (const agent of [watcher, anna, watcher, anna]) await agent.addBlock('blocked', hoursOn(1, 10));
  for (const agent of [watcher, anna]) expect(await agent.blocks([0, Infinity])).toHaveLength(4);
});

test('a used invite is still known as used after the link’s sheet is renewed', async () => {
  const world = createWorld();
  const hub = await world.hub();
  const [anna, boris, vera] = await Promise.all([
    world.person(hub, 'Anna'),
    world.person(hub, 'Boris'),
    world.person(hub, 'Vera'),
  ]);
  const invite = await anna.createInvite();
  await anna.sync();
  await boris.join(invite.link).then(boris.sync).then(anna.sync);
  await approveFirst(anna).then(anna.sync);
  await anna.addBlock('blocked', hoursOn(1, 10)).then(anna.sync);
  await expect(vera.join(invite.link)).rejects.toMatchObject({ code: 'invite-used' });
});
