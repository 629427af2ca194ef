import { expect, test } from 'vitest';
import { MINUTE } from '../src/time/units.ts';
import { friendsAndASpareHub } from './support/moving.ts';
import { settle } from './support/world.ts';

test('a notice passed by hand to someone who has ended the link brings the tombstone back', async () => {
  const { world, anna, boris, linkId, restore, annasHub, borissHub, spareHub } = await friendsAndASpareHub();
  const beforeTheEnd = await anna.makeBackup();
  await boris.revoke(linkId);
  await settle(boris, anna);
  world.skip(16 * MINUTE);
  await boris.reconnect().then(boris.sync);
  const afterTheEnd = await boris.makeBackup();
  expect(afterTheEnd.untold).toEqual([]);
  await Promise.all([annasHub.close(), borissHub.close()]);

  const [annas, boriss] = [await restore(beforeTheEnd, spareHub), await restore(afterTheEnd, spareHub)];
  await settle(annas, boriss);
  await boriss.takeMoveNotice(await annas.moveNotice(linkId));
  await settle(boriss, annas);
  expect(await annas.people()).toMatchObject([{ state: 'revoked' }]);
});
