import { describe, expect, test } from 'vitest';
import { WebSocket } from 'ws';
import { createAgent } from '../src/agent/agent.ts';
import { DAY, HOUR, MINUTE } from '../src/time/units.ts';
import { insideHub, post, sealed } from './support/backstage.ts';
import { memoryStore } from './support/memory.ts';
import { agree, friends, friendsOnTwoHubs, hoursOn } from './support/scenes.ts';
import { createWorld, link, settle } from './support/world.ts';

const slot = hoursOn(1, 10);

test('a hub forwards to one that was down, across its own restart, with the sender off', async () => {
  const { annasHub, borissHub, start, anna, boris, linkId } = await friendsOnTwoHubs();
  await borissHub.close();
  const id = await anna.propose(linkId, { slots: [slot] });
  await anna.sync();
  expect((await anna.meeting(id))?.delivery).toBe('at-hub');
  await annasHub.close();
  const restarted = await start(annasHub.port, annasHub.data);
  await start(borissHub.port, borissHub.data);

  await expect.poll(insideHub(restarted).forwardQueues, { timeout: 20_000 }).toEqual([]);
  await settle(boris, anna);
  expect(await boris.pending()).toHaveLength(1);
  expect((await anna.meeting(id))?.delivery).toBe('delivered');
});

test('a hub that lost its disk gets back its invites, sheets and waiting messages', async () => {
  const { world, hub, anna, boris, linkId, skip } = await friends();
  const invite = await anna.createInvite();
  await anna.propose(linkId, { slots: [slot] });
  await anna.sync();
  await hub.close();
  await world.hub({ port: hub.port });
  await skip(0);

  await expect.poll(() => boris.sync().then(() => boris.pending()), { timeout: 20_000 }).toHaveLength(1);
  expect((await boris.lookUpInvite(invite.link)).offer?.displayName).toBe('Anna');
  await boris.askForSheets([linkId]);
  await boris.sync();
  expect((await boris.findTimes({ people: [linkId], range: slot, minutes: 60 })).slots).toHaveLength(1);
});

test('a hub that lost its disk gets back its tombstones', async () => {
  const { world, hub, anna, boris, linkId, skip } = await friends();
  await anna.revoke(linkId);
  await anna.sync();
  await hub.close();
  await world.hub({ port: hub.port });
  await skip(0);
  expect(await boris.people()).toMatchObject([{ state: 'active' }]);
  const reply = await post(hub, await sealed(boris, { kind: 'parley.receipt', linkId, ids: [] }));
  expect(reply).toMatchObject({ envelope: { type: 'tombstone' } });
  await boris.propose(linkId, { slots: [slot] });
  await boris.sync();
  expect(await boris.people()).toMatchObject([{ state: 'revoked' }]);
});

test("a message lost by the other person's hub is repeated until their agent has it", async () => {
  const { world, borissHub, start, anna, boris, linkId } = await friendsOnTwoHubs();
  await anna.propose(linkId, { slots: [slot] });
  await anna.sync();
  await borissHub.close();
  await start(borissHub.port);
  await boris.reconnect().then(boris.sync);
  expect(await boris.pending()).toEqual([]);
  world.skip(16 * MINUTE);
  await settle(anna, boris);
  expect(await boris.pending()).toHaveLength(1);
});

test.each([-400 * DAY, HOUR, 400 * DAY])('a device whose clock is off by %i ms links and meets', async (error) => {
  const world = createWorld();
  const hub = await world.hub();
  const anna = await world.person(hub, 'Anna', 'UTC', { now: () => world.now() + error });
  const boris = await world.person(hub, 'Boris');
  await agree(anna, boris, await link(anna, boris), slot);
  for (const side of [anna, boris]) expect(await side.meetings()).toMatchObject([{ status: 'confirmed', slot }]);
});

describe('registering through a proxy, and so not from this computer', () => {
  async function guardedHub(openRegistration = false) {
    const world = createWorld();
    const hub = await world.hub({ openRegistration });
    const local = await world.person(hub, 'Anna');

    async function register(admission?: string): Promise<string> {
      const openSocket = (url: string) => new WebSocket(url, { headers: { forwarded: 'for=unknown' } });
      const agent = createAgent({ ...local.ports, store: memoryStore(), openSocket });
      await agent.createIdentity({ name: 'Boris', zone: 'UTC', hubUrl: hub.url }, admission);
      const outcome = await agent.sync().then(
        () => 'admitted',
        (error: { code: string }) => error.code,
      );
      await agent.close();
      return outcome;
    }
    return { world, hub, local, register };
  }

  test('needs the join code, unless registration is open', async () => {
    const { hub, register } = await guardedHub();
    expect([await register(), await register('wrong')]).toEqual(['join-code-needed', 'join-code-needed']);
    expect(await register(hub.joinCode)).toBe('admitted');
    expect(await (await guardedHub(true)).register()).toBe('admitted');
  });

  test('takes a live invite three times, and no withdrawn or expired one', async () => {
    const { world, local, register } = await guardedHub();
    const [live, withdrawn, old] = [await local.createInvite(), await local.createInvite(), await local.createInvite()];
    await local.withdrawInvite(withdrawn.id);
    await local.sync();
    for (let times = 0; times < 3; times++) expect(await register(live.link)).toBe('admitted');
    for (const spent of [live, withdrawn]) expect(await register(spent.link)).toBe('join-code-needed');
    world.skip(73 * HOUR);
    expect(await register(old.link)).toBe('join-code-needed');
  });
});
