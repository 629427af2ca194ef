import { describe, expect, test } from 'vitest';
import { actionFor } from '../src/agent/decisions.ts';
import { grantApproval } from '../src/agent/gate.ts';
import { encodeMessage } from '../src/protocol/messages.ts';
import { formatTime } from '../src/time/rfc3339.ts';
import { MINUTE } from '../src/time/units.ts';
import { linkOf, post, refusedEntries, runtimeOf, sealed, sealRaw, stateOf } from './support/backstage.ts';
import { expectFailure, firstDecision, friends, hoursOn, player } from './support/scenes.ts';
import { approveFirst, link, settle } from './support/world.ts';

const slot = hoursOn(1, 10);
const NOT_APPROVED = { code: 'not-approved', message: 'Nobody approved this.' };

async function proposed() {
  const scene = await friends();
  const { anna, boris, linkId } = scene;
  const meetingId = await anna.propose(linkId, { slots: [slot, hoursOn(1, 14)] });
  await settle(anna, boris);
  const decision = await firstDecision(boris);
  const version = (await anna.meeting(meetingId))?.proposal?.version ?? 0;
  const accept = { kind: 'tp.meeting.confirm', linkId, meetingId, version, slot, status: 'accepted' } as const;
  return { ...scene, meetingId, decision, action: actionFor(decision), accept };
}

describe('a confirmation that nobody approved', () => {
  test("is refused with no approval, another action's, or an expired one", async () => {
    const { anna, boris, decision, action, skip } = await proposed();
    const before = await stateOf(anna, boris);
    await expect(boris.perform(action, 'made-up')).rejects.toMatchObject(NOT_APPROVED);
    const forOtherSlot = await boris.approve(actionFor(decision, { choice: 1 }));
    await expect(boris.perform(action, forOtherSlot)).rejects.toMatchObject(NOT_APPROVED);
    const old = await boris.approve(action);
    await skip(3 * MINUTE);
    await expect(boris.perform(action, old)).rejects.toMatchObject(NOT_APPROVED);
    expectFailure(await boris.command('approve', 'made-up'), 'decision-unknown', 'Nothing waits under "made-up"');
    await settle(boris, anna);
    expect(await stateOf(anna, boris)).toEqual(before);
  });

  test('is refused with a used approval', async () => {
    const { anna, boris, action } = await proposed();
    const approval = await boris.approve(action);
    await boris.perform(action, approval);
    await settle(boris, anna);
    const before = await stateOf(anna, boris);
    await expect(boris.perform(action, approval)).rejects.toMatchObject(NOT_APPROVED);
    expect(await stateOf(anna, boris)).toEqual(before);
  });

  test('is refused when the proposal has changed since it was shown', async () => {
    const { anna, boris, meetingId, decision, action } = await proposed();
    const approval = await boris.approve(action);
    await anna.proposeOtherTime(meetingId, { slots: [slot], place: 'Elsewhere' });
    await settle(anna, boris);
    const before = await stateOf(anna, boris);
    await expect(boris.perform(action, approval)).rejects.toMatchObject({ code: 'changed' });
    expectFailure(await boris.command('approve', decision.id), 'decision-unknown', 'decided, changed or withdrawn');
    expect(await stateOf(anna, boris)).toEqual(before);
  });

  test('cannot be sent past the gate, nor approved by the agent itself', async () => {
    const { boris, linkId, action, accept } = await proposed();
    const [runtime, own] = [runtimeOf(boris), await linkOf(boris, linkId)];
    for (const actor of ['agent', 'person'] as const) {
      const sending = runtime.step(actor, (step) => step.send(own, { ...accept, confirmedByHuman: true }));
      await expect(sending).rejects.toMatchObject(NOT_APPROVED);
    }
    await expect(runtime.step('agent', (step) => grantApproval(step, action))).rejects.toMatchObject(NOT_APPROVED);
    expect(await boris.unsent()).toEqual([]);
  });

  test.each([
    ['without confirmedByHuman', {}, 'not-approved'],
    ['with confirmedByHuman false', { confirmedByHuman: false }, 'not-approved'],
    ['for a slot not proposed', { confirmedByHuman: true, slot: hoursOn(1, 12) }, 'not-proposed'],
    ['for a meeting not proposed', { confirmedByHuman: true, meetingId: 'other' }, 'not-proposed'],
  ])('is refused from a peer %s', async (_name, change, refused) => {
    const { hub, anna, boris, accept } = await proposed();
    const before = await stateOf(anna, boris);
    await post(hub, await sealed(boris, { ...accept, ...change }));
    await settle(anna, boris);
    expect(await stateOf(anna, boris)).toEqual(before);
    expect(await refusedEntries(anna)).toEqual([{ kind: 'tp.meeting.confirm', refused }]);
  });

  test('is refused from the proposer, and from a contact who was not asked', async () => {
    const { world, hub, anna, boris, accept } = await proposed();
    const vera = await player(world, hub, 'Vera');
    const verasLink = await link(anna, vera);
    const before = await stateOf(anna, boris);
    await post(hub, await sealed(anna, { ...accept, confirmedByHuman: true }));
    await post(hub, await sealed(vera, { ...accept, linkId: verasLink, confirmedByHuman: true }));
    await post(hub, await sealRaw(vera, verasLink, encodeMessage({ ...accept, confirmedByHuman: true })));
    await settle(anna, boris);
    expect(await stateOf(anna, boris)).toEqual(before);
    expect((await refusedEntries(boris))[0]).toMatchObject({ refused: 'not-proposed' });
  });
});

describe('a second booking of one slot', () => {
  async function askedTwice() {
    const scene = await proposed();
    const vera = await player(scene.world, scene.hub, 'Vera');
    const verasLink = await link(vera, scene.boris);
    await vera.propose(verasLink, { slots: [hoursOn(1, 10.5)] });
    await settle(vera, scene.boris);
    const [first, second] = (await scene.boris.pending()).toSorted((a, b) => a.from.name.localeCompare(b.from.name));
    return { ...scene, vera, first: first!, second: second! };
  }

  test('is refused until the person chooses to go on, which cancels the first', async () => {
    const { anna, boris, vera, first, second } = await askedTwice();
    await boris.command('approve', first.id);
    await settle(anna, boris);
    const before = await stateOf(anna, boris, vera);
    expectFailure(await boris.command('approve', second.id), 'conflict', 'taken by your meeting with Anna');
    const again = await anna.command('propose', 'Boris', '--at', formatTime(slot[0]), '--minutes', '15');
    expectFailure(again, 'conflict', 'taken by your meeting with Boris');
    await expect(approveFirst(boris)).rejects.toMatchObject({ code: 'conflict' });
    await settle(anna, boris, vera);
    expect(await stateOf(anna, boris, vera)).toEqual(before);

    await boris.command('approve', second.id, '--despite-conflict');
    await settle(anna, vera);
    expect([await anna.meetings(), await vera.meetings()]).toMatchObject([
      [{ status: 'cancelled' }],
      [{ status: 'confirmed' }],
    ]);
  });

  test('is refused for one of two commands run at once', async () => {
    const { boris, first, second } = await askedTwice();
    const runs = await Promise.all([boris.command('approve', first.id), boris.command('approve', second.id)]);
    const [won, lost] = runs.toSorted((a, b) => a.exitCode - b.exitCode);
    expect(won?.exitCode).toBe(0);
    expectFailure(lost!, 'conflict', 'already taken');
    expect((await boris.meetings()).map(({ status }) => status).toSorted()).toEqual(['confirmed', 'proposed']);
  });

  test('is refused for one of two taps that both saw the slot free', async () => {
    const { boris, first, second } = await askedTwice();
    const taps = [first, second].map(async (decision) => {
      const action = actionFor(decision, { despiteConflict: true });
      return boris.perform(action, await boris.approve(action));
    });
    expect(await Promise.allSettled(taps)).toMatchObject([{ status: 'fulfilled' }, { reason: { code: 'conflict' } }]);
  });

  test('is refused over a hold', async () => {
    const { anna, linkId } = await proposed();
    await expect(anna.propose(linkId, { slots: [hoursOn(1, 14)] })).rejects.toMatchObject({ code: 'conflict' });
    expect(await anna.meetings()).toHaveLength(1);
  });
});
