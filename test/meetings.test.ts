import { expect, test } from 'vitest';
import { DAY } from '../src/time/units.ts';
import { agree, firstDecision, friends, hoursOn, importCalendar } from './support/scenes.ts';
import { approveFirst, settle } from './support/world.ts';

const [morning, noon, evening] = [hoursOn(1, 10), hoursOn(1, 12), hoursOn(1, 18)];

async function scene() {
  const linked = await friends();
  const { anna, boris } = linked;

  async function expectOnBothSides(...meetings: object[]): Promise<void> {
    await settle(anna, boris);
    for (const side of [anna, boris]) expect(await side.meetings()).toMatchObject(meetings);
  }
  return { ...linked, expectOnBothSides };
}

test('a decline carries its note and frees the hold', async () => {
  const { anna, boris, linkId, expectOnBothSides } = await scene();
  await anna.propose(linkId, { slots: [morning] });
  await expectOnBothSides({ status: 'proposed' });
  expect(await anna.conflictsAt(morning)).toMatchObject([{ kind: 'hold' }]);
  await boris.decline(await firstDecision(boris), 'Away');
  await expectOnBothSides({ status: 'declined', ending: { note: 'Away' } });
  expect(await anna.conflictsAt(morning)).toEqual([]);
});

test('a counter-proposal needs no scope, and replaces the first', async () => {
  const { anna, boris, linkId, expectOnBothSides } = await scene();
  await anna.setScopes(linkId, []);
  const id = await anna.propose(linkId, { slots: [morning], place: 'Park' });
  await settle(anna, boris);
  await boris.proposeOtherTime(id, { slots: [noon] });
  await expectOnBothSides({ status: 'proposed', slot: noon });
  expect(await anna.conflictsAt(morning)).toEqual([]);
  await approveFirst(anna);
  await expectOnBothSides({ status: 'confirmed', slot: noon, place: 'Park' });
});

test('alternatives are held, shown with their conflicts, and freed by the choice', async () => {
  const { anna, boris, linkId, expectOnBothSides } = await scene();
  await importCalendar(boris, [morning]);
  await anna.propose(linkId, { slots: [morning, noon, evening] });
  await settle(anna, boris);
  expect(await anna.conflictsAt(hoursOn(1, 0, 24))).toHaveLength(3);
  await expect(approveFirst(boris)).rejects.toMatchObject({ code: 'conflict' });
  await approveFirst(boris, { choice: 2 });
  await expectOnBothSides({ status: 'confirmed', slot: evening });
  expect(await anna.conflictsAt(hoursOn(1, 0, 24))).toMatchObject([{ kind: 'meeting', slot: evening }]);
});

test('a meeting keeps its time until a move is accepted, and a cancellation is final', async () => {
  const { anna, boris, linkId, expectOnBothSides } = await scene();
  const id = await agree(anna, boris, linkId, morning);
  await boris.proposeOtherTime(id, { slots: [noon] });
  await expectOnBothSides({ status: 'confirmed', slot: morning, proposal: { slots: [noon] } });
  await anna.decline(await firstDecision(anna));
  await expectOnBothSides({ status: 'confirmed', slot: morning, proposal: undefined });
  await boris.proposeOtherTime(id, { slots: [evening] });
  await settle(boris, anna);
  await approveFirst(anna);
  await expectOnBothSides({ status: 'confirmed', slot: evening });
  await anna.cancelMeeting(id, 'Ill');
  await expectOnBothSides({ status: 'cancelled', ending: { note: 'Ill' } });
  await expect(boris.proposeOtherTime(id, { slots: [noon] })).rejects.toMatchObject({ code: 'meeting-over' });
});

test('a cancel that crosses an accept leaves both at cancelled', async () => {
  const { anna, boris, linkId, expectOnBothSides } = await scene();
  const id = await anna.propose(linkId, { slots: [morning] });
  await settle(anna, boris);
  await Promise.all([anna.cancelMeeting(id), approveFirst(boris)]);
  await expectOnBothSides({ status: 'cancelled' });
});

test('of two crossing proposals for one slot, the lower id survives and still needs a tap', async () => {
  const { anna, boris, linkId } = await scene();
  const ids = await Promise.all([anna, boris].map((side) => side.propose(linkId, { slots: [morning] })));
  await settle(anna, boris);
  const [lower] = ids.toSorted();
  for (const side of [anna, boris]) {
    expect((await side.meetings()).filter(({ isLive }) => isLive)).toMatchObject([{ id: lower, status: 'proposed' }]);
  }
  const recipient = lower === ids[0] ? boris : anna;
  await approveFirst(recipient);
  expect(await recipient.meeting(lower!)).toMatchObject({ status: 'confirmed' });
});

test('of two crossing moves, one is left to answer', async () => {
  const { anna, boris, linkId, expectOnBothSides } = await scene();
  const id = await agree(anna, boris, linkId, morning);
  await Promise.all([anna.proposeOtherTime(id, { slots: [noon] }), boris.proposeOtherTime(id, { slots: [evening] })]);
  await expectOnBothSides({ status: 'confirmed', slot: morning });
  const [hers, his] = [await anna.pending(), await boris.pending()];
  expect(hers.length + his.length).toBe(1);
  await approveFirst(hers.length > 0 ? anna : boris);
  await expectOnBothSides({ slot: hers.length > 0 ? evening : noon, proposal: undefined });
});

test('silence lets a proposal expire, and never confirms it', async () => {
  const { anna, boris, linkId, skip, expectOnBothSides } = await scene();
  await anna.propose(linkId, { slots: [morning] });
  await settle(anna, boris);
  await skip(5 * DAY);
  await expectOnBothSides({ status: 'expired' });
  expect(await boris.pending()).toEqual([]);
  await expect(anna.propose(linkId, { slots: [noon] })).rejects.toMatchObject({ code: 'slot-past' });
});
