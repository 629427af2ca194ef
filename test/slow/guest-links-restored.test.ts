import { describe, expect, test } from 'vitest';
import { shelfOf } from '../../src/agent/guests/spare.ts';
import { device, requireDevice } from '../../src/agent/profile.ts';
import { GUEST_LINKS_PATH } from '../../src/protocol/guests/api.ts';
import { HOUR } from '../../src/time/units.ts';
import { diaryOf, guestAt, guestLinkOf } from '../support/groups.ts';
import { friendsAndASpareHub } from '../support/moving.ts';
import { hoursOn } from '../support/scenes.ts';
import { approveFirst, settle } from '../support/world.ts';

const [FIRST, SECOND, THIRD] = [hoursOn(1, 10), hoursOn(2, 10), hoursOn(3, 10)];
const ONE = { slots: [FIRST, SECOND], link: { mode: 'one' } } as const;
const SEVERAL = { slots: [FIRST, SECOND], link: { mode: 'several' } } as const;

describe.each(['annasHub', 'spareHub'] as const)('a link made after the backup that is restored at %s', (where) => {
  test('comes back with a pick that the lost phone never saw, though the person has no contacts', async () => {
    const scene = await friendsAndASpareHub();
    const vera = await scene.world.person(scene.annasHub, 'Vera');
    const backup = await vera.makeBackup();
    const id = await vera.planGroup({ ...ONE, title: 'Estimate' });
    const guest = guestAt(await guestLinkOf(vera, id), 'Dina');
    await guest.pick(SECOND);

    const restored = await scene.restore(backup, scene[where]);
    const text = await guestLinkOf(restored, id);
    expect(await restored.meetings()).toMatchObject([{ status: 'confirmed', slot: SECOND, title: 'Estimate' }]);
    expect(await restored.news()).toMatchObject([{ status: 'picked', displayName: 'Dina' }]);
    await expect(vera.reconnect().then(vera.sync)).rejects.toMatchObject({ code: 'device-moved' });
    if (where === 'spareHub') await expect(guest.look()).rejects.toMatchObject({ movedTo: scene.spareHub.url });

    await restored.cancelMeeting(id);
    await restored.sync();
    expect(await guestAt(text, 'Dina', guest.memory()).look()).toMatchObject({ cancelled: {} });
  });

  test('goes on taking answers, and a withdrawn one stays away', async () => {
    const { anna, restore, ...hubs } = await friendsAndASpareHub();
    const backup = await anna.makeBackup();
    const id = await anna.planGroup({ ...SEVERAL, link: { mode: 'several', showsAnswers: true } });
    const withdrawn = await anna.planGroup({ ...ONE, slots: [THIRD] });
    await guestAt(await guestLinkOf(anna, id), 'Dina').mark([SECOND, 'yes']);
    await anna.withdrawGuestLink(withdrawn);
    await anna.sync();

    const restored = await restore(backup, hubs[where]);
    const egor = guestAt(await guestLinkOf(restored, id), 'Egor');
    expect((await egor.mark([SECOND, 'maybe'])).invitation.answers).toMatchObject([{ name: 'Dina' }]);
    await restored.sync();
    await restored.pickResult(id, SECOND);
    await restored.sync();
    expect(await diaryOf(restored)).toEqual([['confirmed', SECOND]]);
    expect((await egor.look()).stands?.slot).toEqual(SECOND);
  });

  test('is one meeting again with the members of its group', async () => {
    const { anna, boris, linkId, restore, ...hubs } = await friendsAndASpareHub();
    const backup = await anna.makeBackup();
    const id = await anna.planGroup({ ...SEVERAL, members: [{ id: linkId }] });
    await guestAt(await guestLinkOf(anna, id), 'Dina').mark([FIRST, 'yes']);
    await settle(anna, boris);
    await approveFirst(boris);
    await settle(boris, anna);
    await anna.pickResult(id, FIRST);
    await settle(anna, boris);

    const restored = await restore(backup, hubs[where]);
    await settle(restored, boris);
    expect(await restored.meetings()).toMatchObject([
      { status: 'confirmed', slot: FIRST, with: [{ name: 'Boris' }], group: { link: { guests: [{ name: 'Dina' }] } } },
    ]);
    expect(await diaryOf(boris)).toEqual([['confirmed', FIRST]]);
  });
});

test('a link made after the backup comes back once a former hub that was down is up again', async () => {
  const { world, anna, annasHub, spareHub, restore } = await friendsAndASpareHub();
  const backup = await anna.makeBackup();
  await guestAt(await guestLinkOf(anna, await anna.planGroup(ONE)), 'Dina').pick(SECOND);
  await annasHub.close();
  const restored = await restore(backup, spareHub);
  await restored.sync();
  expect(await diaryOf(restored)).toEqual([]);

  await world.hub({ port: annasHub.port, data: annasHub.data });
  world.skip(HOUR);
  await restored.reconnect().then(restored.sync);
  expect(await diaryOf(restored)).toEqual([['confirmed', SECOND]]);
});

test('a link of an earlier restore comes back when the same backup is restored again', async () => {
  const { anna, annasHub, restore } = await friendsAndASpareHub();
  const backup = await anna.makeBackup();
  const second = await restore(backup, annasHub);
  await guestAt(await guestLinkOf(second, await second.planGroup(ONE)), 'Dina').pick(FIRST);
  const third = await restore(backup, annasHub);
  await third.sync();
  expect(await diaryOf(third)).toEqual([['confirmed', FIRST]]);
});

test('a group with members and a link that was cancelled after the backup does not stop the restored device', async () => {
  const { anna, boris, linkId, annasHub, restore } = await friendsAndASpareHub();
  const id = await anna.planGroup({ ...SEVERAL, members: [{ id: linkId }] });
  await settle(anna, boris);
  const backup = await anna.makeBackup();
  await anna.cancelMeeting(id, 'Ill');
  await settle(anna, boris);

  const restored = await restore(backup, annasHub);
  await settle(restored, boris);
  for (const agent of [restored, boris]) expect(await diaryOf(agent)).toEqual([['cancelled', FIRST]]);
  expect(await restored.people()).toMatchObject([{ catchingUp: false }]);
});

describe.each(['older', 'newer'])('a link that is %s than a backup which is restored twice', (age) => {
  async function movedOnce() {
    const scene = await friendsAndASpareHub();
    const vera = await scene.world.person(scene.annasHub, 'Vera');
    let backup = await vera.makeBackup();
    const id = await vera.planGroup(ONE);
    await guestAt(await guestLinkOf(vera, id), 'Dina').pick(SECOND);
    await vera.sync();
    if (age === 'older') backup = await vera.makeBackup();
    const second = await scene.restore(backup, scene.spareHub);
    await second.sync();
    async function restoreAgain(where: 'annasHub' | 'spareHub' | 'borissHub') {
      await second.sync();
      scene.world.skip(HOUR);
      const third = await scene.restore(backup, scene[where]);
      await third.sync();
      return third;
    }
    return { id, second, restoreAgain };
  }
  const HUBS = ['annasHub', 'spareHub', 'borissHub'] as const;

  test.each(HUBS)('stays cancelled at %s', async (where) => {
    const { id, second, restoreAgain } = await movedOnce();
    await second.cancelMeeting(id);
    expect(await diaryOf(await restoreAgain(where))).toEqual([['cancelled', SECOND]]);
  });

  test.each(HUBS)('stays withdrawn at %s', async (where) => {
    const { id, second, restoreAgain } = await movedOnce();
    await second.withdrawGuestLink(id);
    const third = await restoreAgain(where);
    expect((await third.meeting(id))?.group?.link?.text).toBeUndefined();
  });
});

test('a former hub cannot find the spares at the next with the shelf that it knows', async () => {
  const { anna, annasHub, spareHub, restore } = await friendsAndASpareHub();
  await guestLinkOf(anna, await anna.planGroup(ONE));
  const backup = await anna.makeBackup();
  await (await restore(backup, spareHub)).sync();
  async function sparesOn(shelf: string) {
    const request = {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ shelf }),
    };
    return (await fetch(`${spareHub.url}${GUEST_LINKS_PATH}/spares`, request)).json();
  }
  expect(await sparesOn(shelfOf(backup.seed, spareHub.url))).toEqual({ spares: [expect.any(String)] });
  expect(await sparesOn(shelfOf(backup.seed, annasHub.url))).toEqual({ spares: [] });
});

test('no guest link is made with keys that come from no seed', async () => {
  const { anna } = await friendsAndASpareHub();
  await anna.with(({ runtime }) =>
    runtime.step('agent', async (step) =>
      step.put(device, { ...(await requireDevice(step)), seed: undefined as never }),
    ),
  );
  await expect(anna.planGroup(ONE)).rejects.toMatchObject({ issues: [{ expected: 'string' }] });
  expect(await anna.meetings()).toEqual([]);
});
