import { expect, test } from 'vitest';
import { memoryStore } from './support/memory.ts';
import { createWorld, settle } from './support/world.ts';

test('a join that is tapped just before the outbox is read waits until the hub has its address', async () => {
  const world = createWorld();
  const hub = await world.hub();
  const disk = memoryStore();
  let beforeSending: (() => Promise<unknown>) | undefined;
  const anna = await world.person(hub, 'Anna');
  const boris = await world.person(hub, 'Boris', 'UTC', {
    store: {
      ...disk,
      async range(from, to, options) {
        if (from.startsWith('index/outbox.due/')) await beforeSending?.();
        return disk.range(from, to, options);
      },
    },
  });
  const invite = await anna.createInvite();
  await anna.sync();
  beforeSending = () => ((beforeSending = undefined), boris.join(invite.link));
  await settle(boris, anna);
  expect(await boris.people()).toMatchObject([{ state: 'pending' }]);
  expect(await anna.pending()).toHaveLength(1);
});
