import { describe, expect, test } from 'vitest';
import type { Agent } from '../src/agent/agent.ts';
import { meetings } from '../src/agent/meetings/meeting.ts';
import { HOUR } from '../src/time/units.ts';
import { post, refusedEntries, runtimeOf, sealed } from './support/backstage.ts';
import { circle, declineFirst, diaryOf, guestAt, guestLinkOf } from './support/groups.ts';
import { emptyDevice } from './support/moving.ts';
import { hoursOn, importCalendar } from './support/scenes.ts';
import { approveFirst, settle } from './support/world.ts';

const [FIRST, SECOND] = [hoursOn(1, 18), hoursOn(2, 18)];

const answersIn = async (agent: Agent, id: string) =>
  (await agent.meeting(id))?.group?.members.map(({ answer }) => answer);

test('a yes waits for the others, a decline ends the round, and the next round stands for all', async () => {
  const { anna, friends, members, all } = await circle('Boris', 'Vera');
  const [boris, vera] = friends;
  const id = await anna.planGroup({ slots: [FIRST], members, title: 'Dinner' });
  await all();
  await approveFirst(boris);
  await all();
  expect(await diaryOf(boris)).toEqual([['waiting', FIRST]]);
  expect(await boris.conflictsAt(FIRST)).toMatchObject([{ kind: 'hold' }]);
  expect(await answersIn(anna, id)).toEqual(['yes', 'none']);
  expect(await anna.nudge(id)).toEqual([vera.id]);
  await all();
  expect(await vera.news()).toMatchObject([{ kind: 'parley.meeting.nudge' }, {}]);

  await declineFirst(vera, 'Away');
  await all();
  expect(await anna.meeting(id)).toMatchObject({
    status: 'declined',
    group: { members: [{ answer: 'yes' }, { answer: 'no', note: 'Away' }] },
  });
  expect(await boris.meetings()).toMatchObject([{ status: 'cancelled', ending: undefined }]);
  for (const agent of [anna, boris]) expect(await agent.conflictsAt(FIRST)).toEqual([]);

  await anna.newRound(id, { slots: [SECOND] });
  await all();
  for (const friend of friends) await approveFirst(friend);
  await all();
  for (const agent of [anna, boris, vera])
    expect(await agent.meetings()).toMatchObject([{ status: 'confirmed', slot: SECOND, title: 'Dinner' }]);

  await anna.cancelMeeting(id);
  await all();
  for (const agent of [anna, boris, vera]) expect(await diaryOf(agent)).toEqual([['cancelled', SECOND]]);
});

test('an optional member may join late, and a move keeps the old time until everyone needed agrees', async () => {
  const { anna, friends, all } = await circle('Boris', 'Vera', 'Gleb');
  const [boris, vera, gleb] = friends;
  const id = await anna.planGroup({
    slots: [FIRST],
    members: [{ id: boris.id }, { id: vera.id }, { id: gleb.id, optional: true }],
  });
  await all();
  for (const friend of [boris, vera]) await approveFirst(friend);
  await all();
  expect(await Promise.all([boris, gleb].map(diaryOf))).toEqual([[['confirmed', FIRST]], [['proposed', FIRST]]]);
  await approveFirst(gleb);

  await anna.newRound(id, { slots: [SECOND] });
  await all();
  await approveFirst(boris);
  await declineFirst(vera);
  await all();
  for (const agent of [anna, ...friends]) {
    expect(await diaryOf(agent)).toEqual([['confirmed', FIRST]]);
    expect([await agent.pending(), await agent.conflictsAt(SECOND)]).toEqual([[], []]);
  }

  await anna.newRound(id, { slots: [SECOND] });
  await all();
  for (const friend of [boris, vera]) await approveFirst(friend);
  await declineFirst(gleb);
  await all();
  for (const agent of [anna, boris, vera]) expect(await diaryOf(agent)).toEqual([['confirmed', SECOND]]);
  expect([await diaryOf(gleb), await gleb.conflictsAt(FIRST)]).toEqual([[['declined', SECOND]], []]);
});

test('a deadline can be put off, and then ends the round', async () => {
  const { world, anna, friends, members, all, skip } = await circle('Boris', 'Vera');
  const [boris, vera] = friends;
  await expect(anna.planGroup({ slots: [FIRST], members, deadline: FIRST[1] })).rejects.toMatchObject({
    code: 'deadline-invalid',
  });
  const id = await anna.planGroup({ slots: [FIRST], members, deadline: world.now() + HOUR });
  await anna.setDeadline(id, world.now() + 3 * HOUR);
  await all();
  await skip(2 * HOUR);
  await all();
  await approveFirst(boris);
  await all();
  await skip(2 * HOUR);
  expect(await vera.pending()).toEqual([]);
  await all();
  expect(await Promise.all([anna, boris].map(diaryOf))).toEqual([[['expired', FIRST]], [['cancelled', FIRST]]]);
});

test('removing a needed member ends an open round, and leaves a meeting that stands to the others', async () => {
  const { anna, friends, members, all } = await circle('Boris', 'Vera', 'Gleb');
  const [boris, vera, gleb] = friends;
  const id = await anna.planGroup({ slots: [FIRST], members });
  await all();
  await gleb.revoke(gleb.id);
  await all();
  expect(await boris.pending()).toEqual([]);
  await anna.newRound(id, { slots: [FIRST] });
  await all();
  for (const friend of [boris, vera]) await approveFirst(friend);
  await all();
  await anna.revoke(vera.id);
  await all();
  expect(await answersIn(anna, id)).toEqual(['yes', 'left']);
  expect(await Promise.all([anna, boris, vera].map(diaryOf))).toEqual([
    [['confirmed', FIRST]],
    [['confirmed', FIRST]],
    [['cancelled', FIRST]],
  ]);
});

test('an organiser’s word cannot book a time that the member never accepted', async () => {
  const { hub, anna, friends, members, all, world } = await circle('Boris', 'Vera');
  const [boris] = friends;
  await anna.planGroup({ slots: [FIRST], members });
  await all();
  const [meeting] = await boris.meetings();
  const [meetingId, asked] = [meeting?.id ?? '', meeting?.proposal?.version ?? 0];
  const about = { linkId: boris.id, meetingId, version: world.now() + 9 };
  await post(hub, await sealed(boris, { kind: 'tp.meeting.propose', ...about, slot: SECOND, group: true }));
  await post(hub, await sealed(anna, { kind: 'parley.meeting.outcome', ...about, decided: asked, stands: asked }));
  await all();
  expect(await refusedEntries(anna)).toEqual([{ kind: 'tp.meeting.propose', refused: 'organiser-only' }]);
  expect(await boris.meetings()).toMatchObject([{ status: 'cancelled' }]);
});

describe('an organiser who restores a backup', () => {
  test('finds every field of the group and its guest link in it', async () => {
    const { world, anna, friends, all } = await circle('Boris', 'Vera');
    const members = friends.map(({ id }, index) => ({ id, optional: index > 0 }));
    const draft = { members, title: 'Dinner', place: 'Home', note: 'Come', deadline: world.now() + HOUR };
    const id = await anna.planGroup({ ...draft, slots: [FIRST], link: { mode: 'several', showsAnswers: true } });
    await guestAt(await guestLinkOf(anna, id), 'Dina').answer({
      name: 'Dina',
      note: 'Yes',
      marks: [{ slot: FIRST, mark: 'yes' }],
    });
    await anna.pickResult(id, FIRST);
    await all();
    await approveFirst(friends[0]);
    await all();
    await anna.newRound(id, { ...draft, slots: [SECOND] });
    await all();
    await approveFirst(friends[0]);
    await all();
    for (const agent of [anna, friends[0]]) {
      expect((await agent.makeBackup()).meetings).toEqual(await runtimeOf(agent).view((view) => view.list(meetings)));
    }
  });

  test.each([
    ['from before the group', true, 'confirmed', SECOND],
    ['from mid-planning', true, 'confirmed', SECOND],
    ['from before the group', false, 'cancelled', SECOND],
  ] as const)('%s, when it had come to stand: %s', async (age, stands, status, slot) => {
    const { world, hub, anna, friends, members, all } = await circle('Boris', 'Vera');
    let backup = await anna.makeBackup();
    const id = await anna.planGroup({ slots: [FIRST], members });
    if (age === 'from mid-planning') backup = await anna.makeBackup();
    await anna.newRound(id, { slots: [SECOND] });
    await all();
    for (const friend of stands ? friends : friends.slice(1)) await approveFirst(friend);
    await all();

    const restored = emptyDevice(world.now);
    await restored.restore(backup, { hubUrl: hub.url, keep: members.map((member) => member.id) });
    await settle(restored, ...friends);
    for (const friend of friends) expect(await diaryOf(friend)).toEqual([[status, slot]]);
    expect(await restored.meetings()).toMatchObject(
      stands ? [{ status, slot, group: { members: [{ answer: 'yes' }, { answer: 'yes' }] } }] : [],
    );
  });
});

test('with no common time, the slots that suit the most come first, and a needed person outweighs optional ones', async () => {
  const { anna, friends, all } = await circle('Boris', 'Vera', 'Gleb');
  const [boris, vera, gleb] = friends;
  await importCalendar(boris, [hoursOn(1, 9, 15), hoursOn(1, 16, 21)]);
  for (const friend of [vera, gleb]) await importCalendar(friend, [hoursOn(1, 9, 17), hoursOn(1, 18, 21)]);
  await all();
  const people = friends.map(({ id }) => id);
  await anna.askForSheets(people);
  await anna.sync();
  async function best(optional: string[]) {
    const { slots, obstacle } = await anna.findTimes({ people, optional, range: hoursOn(1, 0, 24), minutes: 60 });
    expect(slots).toEqual([]);
    return obstacle?.partial.map(({ slot, missing }) => [slot, missing.map(({ name }) => name)]);
  }
  const choices = [
    [hoursOn(1, 17), ['Boris']],
    [hoursOn(1, 15), ['Vera', 'Gleb']],
  ];
  expect(await best([])).toEqual(choices);
  expect(await best([vera.id, gleb.id])).toEqual(choices.toReversed());
});
