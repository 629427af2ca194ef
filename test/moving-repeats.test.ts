import { expect, test } from 'vitest';
import { handOver, outgoing } from './support/by-hand.ts';
import { agenda, friendsAndASpareHub } from './support/moving.ts';
import { agree, hoursOn } from './support/scenes.ts';
import { settle } from './support/world.ts';

test('a proposal that is in the backup is not declined when it comes again after the scope was withdrawn', async () => {
  const { anna, boris, linkId, restore, annasHub } = await friendsAndASpareHub();
  await boris.propose(linkId, { slots: [hoursOn(1, 10)] });
  const [proposal] = await outgoing(boris, linkId);
  await settle(boris, anna);
  await anna.setScopes(linkId, ['availability']);
  const annas = await restore(await anna.makeBackup(), annasHub);
  await settle(annas, boris);

  await handOver(annas, proposal!);
  await settle(annas, boris);
  expect(await agenda(boris)).toMatchObject([{ status: 'proposed' }]);
  expect(await agenda(annas)).toEqual(await agenda(boris));
});

test('a proposal that was refused before the backup is not refused a second time', async () => {
  const { anna, boris, linkId, restore, annasHub } = await friendsAndASpareHub();
  await anna.setScopes(linkId, ['availability']);
  await boris.propose(linkId, { slots: [hoursOn(1, 10)] });
  const [proposal] = await outgoing(boris, linkId);
  await settle(boris, anna);
  const annas = await restore(await anna.makeBackup(), annasHub);
  await settle(annas, boris);

  await handOver(annas, proposal!);
  const proposals = (await annas.log()).filter(({ kind }) => kind === 'tp.meeting.propose');
  expect(proposals).toMatchObject([{ refused: 'outside-scope' }]);
});

test('a message that was taken before the backup is not logged again when its sender repeats it', async () => {
  const { anna, boris, linkId, restore, annasHub } = await friendsAndASpareHub();
  await agree(anna, boris, linkId, hoursOn(1, 10));
  await boris.sayArrived((await boris.meetings())[0]!.id, 10);
  const [notice] = await outgoing(boris, linkId);
  await settle(boris, anna);
  const annas = await restore(await anna.makeBackup(), annasHub);
  await settle(annas, boris);

  await handOver(annas, notice!);
  expect((await annas.log()).filter(({ kind }) => kind === 'tp.arrival.notice')).toHaveLength(1);
});
