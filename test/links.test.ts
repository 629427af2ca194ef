import { expect, test } from 'vitest';
import { DAY, HOUR } from '../src/time/units.ts';
import { insideHub, linkOf, stateOf } from './support/backstage.ts';
import { agree, firstDecision, friends, hoursOn, player, strangers } from './support/scenes.ts';
import { approveFirst, link, settle } from './support/world.ts';

test('both see the same six digits, and the joiner only once the request is fixed', async () => {
  const { anna, boris } = await strangers();
  const invite = await anna.createInvite(['meeting', 'files']);
  await anna.sync();
  const untouched = await stateOf(anna, boris);
  expect((await boris.lookUpInvite(`Join me: ${invite.link}.`)).offer).toMatchObject({ displayName: 'Anna' });
  await settle(boris, anna);
  expect(await stateOf(anna, boris)).toEqual(untouched);

  await boris.join(invite.link, { scopes: ['availability', 'meeting'] });
  await boris.sync();
  expect((await boris.people())[0]?.digits).toBeUndefined();
  await settle(anna, boris);
  const digits = (await boris.people())[0]?.digits;
  expect(digits).toMatch(/^\d{6}$/);
  expect(await firstDecision(anna)).toMatchObject({ shown: { digits, scopes: ['meeting'] } });

  await anna.decline(await firstDecision(anna));
  await settle(anna, boris);
  expect([await anna.people(), await boris.people()]).toMatchObject([[{ state: 'declined' }], [{ state: 'declined' }]]);
});

test('the joiner’s hours apply from the start, and a search past the sheets says so', async () => {
  const { world, anna, boris } = await strangers();
  const id = await link(anna, boris, { hours: 'work' });
  expect(await boris.person(id)).toMatchObject({ hours: 'work' });
  await anna.askForSheets([id]);
  await anna.sync();
  const range = [world.now() + 100 * DAY, world.now() + 107 * DAY] as const;
  expect(await anna.findTimes({ people: [id], range, minutes: 60 })).toMatchObject({
    slots: [],
    obstacle: { isTooFar: true },
  });
});

test('two contacts see different keys and addresses of one person', async () => {
  const { world, hub, anna, boris, linkId } = await friends();
  const vera = await player(world, hub, 'Vera');
  const peers = [(await linkOf(boris, linkId)).peer, (await linkOf(vera, await link(anna, vera))).peer];
  expect(new Set(peers.flatMap((peer) => Object.values(peer))).size).toBe(6);
});

test('a join waits for an invite that was made with no signal', async () => {
  const { anna, boris } = await strangers();
  const invite = await anna.createInvite();
  expect(await boris.join(invite.link, { purpose: 'Chess' })).toBeUndefined();
  expect(await boris.waitingJoins()).toHaveLength(1);
  await settle(anna, boris);
  expect(await firstDecision(anna)).toMatchObject({ shown: { name: 'Boris', purpose: 'Chess' } });
  expect(await boris.waitingJoins()).toEqual([]);
});

test('a queued join gives up after 72 hours, and says so', async () => {
  const { world, anna, boris } = await strangers();
  await boris.join((await anna.createInvite()).link);
  world.skip(73 * HOUR);
  await boris.reconnect().then(boris.sync);
  expect(await boris.waitingJoins()).toEqual([]);
  expect(await boris.news()).toMatchObject([{ reason: 'invite-expired' }]);
});

test('a request that reached the hub in time is answered after the invite expires', async () => {
  const { anna, boris, skip } = await strangers();
  const invite = await anna.createInvite();
  await anna.sync();
  await boris.join(invite.link);
  await boris.sync();
  await skip(10 * DAY);
  await approveFirst(anna);
  await settle(anna, boris);
  expect(await boris.people()).toMatchObject([{ state: 'active' }]);
});

test('each side narrows and widens only what it allows, and the sheet follows', async () => {
  const { hub, anna, boris, linkId } = await friends();
  const { address } = await linkOf(anna, linkId);
  const inside = insideHub(hub);
  await boris.askForSheets([linkId]);
  await boris.sync();
  await anna.setScopes(linkId, ['meeting']);
  await settle(anna, boris);
  expect(await boris.person(linkId)).toMatchObject({ granted: ['meeting'], allowed: { length: 4 } });
  expect([await inside.sheetAt(address), (await stateOf(boris))[0]?.sheets]).toEqual([undefined, []]);

  await anna.setScopes(linkId, ['availability']);
  await settle(anna, boris);
  await boris.askForSheets([linkId]);
  await boris.sync();
  expect((await boris.findTimes({ people: [linkId], range: hoursOn(1, 0, 24), minutes: 60 })).slots).toHaveLength(3);
  await agree(anna, boris, linkId, hoursOn(1, 10));
  expect(await anna.meetings()).toMatchObject([{ status: 'confirmed' }]);
});

test('a link expires after a year, and comes back only when both renew', async () => {
  const { world, hub, anna, boris, linkId, skip } = await friends();
  await skip(330 * DAY);
  expect(await anna.pending()).toEqual([]);
  await skip(10 * DAY);
  for (const side of [anna, boris]) expect(await side.pending()).toMatchObject([{ kind: 'parley.link.renew' }]);

  await skip(26 * DAY);
  const sheet = async () => insideHub(hub, world.now).sheetAt((await linkOf(anna, linkId)).address);
  await approveFirst(anna);
  await settle(anna, boris);
  expect(await anna.people()).toMatchObject([{ state: 'expired', awaitsTheirRenewal: true }]);
  await expect(boris.propose(linkId, { slots: [hoursOn(400, 10)] })).rejects.toMatchObject({ code: 'link-expired' });
  expect(await sheet()).toBeUndefined();

  await approveFirst(boris);
  await settle(boris, anna);
  for (const side of [anna, boris]) {
    expect([await side.people(), await side.pending()]).toMatchObject([[{ state: 'active' }], []]);
  }
  expect(await sheet()).toBeDefined();
});

test('a contact who takes another name keeps the accepted one on screen', async () => {
  const { anna, boris } = await friends();
  await boris.changeProfile({ name: 'Mother' });
  await settle(boris, anna);
  expect(await anna.people()).toMatchObject([{ name: 'Boris', givenName: 'Mother' }]);
});
