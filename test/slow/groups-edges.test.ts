import { expect, onTestFinished, test } from 'vitest';
import { MAX_MEMBERS } from '../../src/agent/groups/group.ts';
import { MAX_GUEST_LINKS } from '../../src/protocol/limits.ts';
import { DAY } from '../../src/time/units.ts';
import { startForeignAgent } from '../support/foreign-agent.ts';
import { circle, declineFirst, diaryOf, guestAt, guestLinkOf } from '../support/groups.ts';
import { startPushService } from '../support/push-service.ts';
import { hoursOn } from '../support/scenes.ts';
import { approveFirst, createWorld, link, settle } from '../support/world.ts';

const PATIENTLY = { timeout: 30_000 };
const [FIRST, SECOND] = [hoursOn(1, 18), hoursOn(2, 18)];

test('another operator’s agent can be in a group, and the organiser is told what it cannot be', async () => {
  const foreign = await startForeignAgent({ name: 'Vera' });
  onTestFinished(() => foreign.stop());
  const world = createWorld();
  const hub = await world.hub({ allowedHosts: [foreign.host] });
  const [anna, boris] = [await world.person(hub, 'Anna'), await world.person(hub, 'Boris')];
  const members = [
    { id: await link(anna, boris) },
    { id: (await anna.join(await foreign.invite(), { name: 'Vera' })) ?? '' },
  ];
  const soon = <T>(look: () => Promise<T>) => expect.poll(() => settle(anna, boris).then(look), PATIENTLY);
  await anna.sync();
  await foreign.decide('tp.link.request');
  await soon(anna.people).toMatchObject([{}, { state: 'active' }]);

  const id = await anna.planGroup({ slots: [FIRST], members, title: 'Dinner' });
  const vera = async () => (await anna.meeting(id))?.group?.members[1];
  await anna.sync();
  expect(Object.keys((await foreign.decide('tp.meeting.propose')) ?? {}).toSorted()).toEqual([
    'kind',
    'linkId',
    'slot',
    'title',
  ]);
  await soon(vera).toMatchObject({ answer: 'yes', tellYourself: false });
  await declineFirst(boris);
  await soon(vera).toMatchObject({ tellYourself: true });

  await anna.newRound(id, { slots: [SECOND] });
  await settle(anna, boris);
  await approveFirst(boris);
  await foreign.decide('tp.meeting.propose');
  await soon(() => diaryOf(boris)).toEqual([['confirmed', SECOND]]);
});

test('a guest’s answer wakes the organiser’s phone, and a look does not', async () => {
  const service = await startPushService();
  onTestFinished(service.close);
  const world = createWorld();
  const hub = await world.hub({ allowedHosts: [service.host], pushSubject: 'mailto:operator@example.org' });
  const anna = await world.person(hub, 'Anna');
  const guest = guestAt(
    await guestLinkOf(anna, await anna.planGroup({ slots: [FIRST], link: { mode: 'one' } })),
    'Dina',
  );
  await anna.setPushSubscription(service.subscribe(await anna.pushKey()));
  await anna.close();
  await guest.look();
  await guest.pick(FIRST);
  await expect.poll(() => service.pushes, PATIENTLY).toHaveLength(1);
  await anna.sync();
  expect((await anna.takeNotifications()).news).toMatchObject([
    { kind: 'guest-answer', status: 'picked', displayName: 'Dina' },
  ]);
});

test('twenty people can meet, and no more', async () => {
  const { anna, friends, members, all } = await circle(
    ...Array.from({ length: MAX_MEMBERS + 1 }, (_, index) => `Friend ${index}`),
  );
  await expect(anna.planGroup({ slots: [FIRST], members })).rejects.toMatchObject({ code: 'group-too-large' });
  await anna.planGroup({ slots: [FIRST], members: members.slice(1) });
  await all();
  for (const friend of friends.slice(1)) await approveFirst(friend);
  await all();
  expect(await Promise.all(friends.map(diaryOf))).toEqual([[], ...Array(MAX_MEMBERS).fill([['confirmed', FIRST]])]);
});

test('a hub keeps only so many links for one person, ended ones included, and a refused one stops nothing else', async () => {
  const { anna, skip } = await circle();
  const make = (day: number) => anna.planGroup({ slots: [hoursOn(day, 18)], link: { mode: 'several' } });
  async function problemOf(id: string) {
    await anna.sync();
    return (await anna.meeting(id))?.group?.link?.problem;
  }
  for (let made = 1; made < MAX_GUEST_LINKS; made++) await make(1);
  expect(await problemOf(await make(1))).toBeUndefined();
  await skip(7 * DAY);
  await anna.sync();
  const oneTooMany = await make(60);
  expect(await problemOf(oneTooMany)).toBe('guest-links-full');
  await skip(30 * DAY);
  expect(await problemOf(oneTooMany)).toBeUndefined();
});
