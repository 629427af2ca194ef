import { expect, test } from 'vitest';
import { HOUR } from '../../src/time/units.ts';
import { friendsAndASpareHub } from '../support/moving.ts';

test('after a lost disk, an earlier restore that signs in last does not stop the later one', async () => {
  const { world, start, anna, annasHub, restore } = await friendsAndASpareHub();
  const backup = await anna.makeBackup();
  const earlier = await restore(backup, annasHub);
  await earlier.sync().then(earlier.close);
  world.skip(HOUR);
  const later = await restore(backup, annasHub);
  await later.sync().then(later.close);
  await annasHub.close();
  await start(annasHub.port);

  await later.sync();
  await expect(earlier.sync()).rejects.toMatchObject({ code: 'device-moved' });
  await expect(later.sync()).resolves.toBeUndefined();
});
