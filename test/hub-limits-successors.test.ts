import { expect, test } from 'vitest';
import type { BackupContents } from '../src/agent/backup/contents.ts';
import { authorization, FEED_PATH } from '../src/protocol/device-http.ts';
import { DAY } from '../src/time/units.ts';
import { limitedHub, outcomeOf } from './support/limited-hub.ts';
import { emptyDevice } from './support/moving.ts';
import type { TestAgent } from './support/world.ts';

/** Anna has no links, so no address settles which of her devices is the one. */
async function annaAtClosedHub() {
  const { world, hub, local } = await limitedHub({}, { url: 'https://hub.example', openRegistration: false });
  const anna = emptyDevice(world.now);
  await anna.createIdentity({ name: 'Anna', zone: 'UTC', hubUrl: local });
  await anna.setAdmission(hub.joinCode);
  await anna.sync();
  async function restore(backup: BackupContents) {
    const phone = emptyDevice(world.now);
    await phone.restore(backup, { hubUrl: local, keep: [] });
    return phone;
  }
  return { world, hub, local, restore, backup: await anna.makeBackup() };
}

const syncOf = (phone: TestAgent) => outcomeOf(phone.sync());

test('a retired device is turned away over HTTP', async () => {
  const { world, local, backup, restore } = await annaAtClosedHub();
  const target = { method: 'POST', path: FEED_PATH };
  const post = async () => {
    const headers = { authorization: authorization(backup.deviceKey, target, world.now()) };
    return (await fetch(local + FEED_PATH, { method: 'POST', headers })).status;
  };
  expect(await post()).toBe(400);
  await (await restore(backup)).sync();
  expect(await post()).toBe(401);
});

test('a backup can be restored again, which retires whatever came of it before', async () => {
  const { backup, restore } = await annaAtClosedHub();
  const second = await restore(backup);
  await second.sync();
  const third = await restore(await second.makeBackup());
  await third.sync();
  const fourth = await restore(backup);
  expect([await syncOf(fourth), await syncOf(third)]).toEqual(['ok', 'device-moved']);
});

test('after five restores in a month, the next needs a pass', async () => {
  const { world, hub, backup, restore } = await annaAtClosedHub();
  for (let count = 0; count < 5; count++) await (await restore(backup)).sync();
  const sixth = await restore(backup);
  expect(await syncOf(sixth)).toBe('join-code-needed');
  await sixth.setAdmission(hub.joinCode);
  expect(await syncOf(sixth)).toBe('ok');
  world.skip(30 * DAY);
  expect(await syncOf(await restore(backup))).toBe('ok');
});
