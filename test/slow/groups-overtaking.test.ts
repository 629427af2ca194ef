import { expect, test } from 'vitest';
import { DAY, HOUR } from '../../src/time/units.ts';
import { handOver, outgoing } from '../support/by-hand.ts';
import { circle } from '../support/groups.ts';
import { hoursOn } from '../support/scenes.ts';

test('a later deadline that overtakes the proposal holds for the member', async () => {
  const { anna, friends, members } = await circle('Boris');
  const [boris] = friends;
  const id = await anna.planGroup({ slots: [hoursOn(3, 10)], members, deadline: anna.now() + HOUR });
  const answerBy = anna.now() + DAY;
  await anna.setDeadline(id, answerBy);
  const [proposal, outcome] = await outgoing(anna, boris.id);

  for (const envelope of [outcome!, proposal!]) await handOver(boris, envelope);
  expect(await boris.pending()).toMatchObject([{ shown: { answerBy } }]);
});
