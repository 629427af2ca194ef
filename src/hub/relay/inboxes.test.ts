import { expect, onTestFinished, test } from 'vitest';
import { scratchFolder } from '../../../test/support/processes.ts';
import { NO_METER } from '../edge/meter.ts';
import { DEFAULT_LIMITS } from '../edge/settings.ts';
import { openSqliteStorage } from '../storage/sqlite.ts';
import { createInboxes } from './inboxes.ts';

test('large mail comes a little at a time, so that a slow line can take it', async () => {
  const storage = openSqliteStorage(scratchFolder(), Date.now);
  onTestFinished(() => storage.close());
  const inboxes = createInboxes(storage, { limits: DEFAULT_LIMITS, meter: NO_METER, now: Date.now });
  for (const [index, size] of [450_000, 150_000, 150_000, 150_000].entries()) {
    const mail = {
      type: 'plain',
      id: String(index),
      address: 'a',
      body: 'x'.repeat(size),
      wakes: false,
      receivedAt: 0,
    } as const;
    await inboxes.add('device', 'a', mail);
  }
  const batches: number[] = [];
  for (let more = true; more;) {
    const batch = await inboxes.read('device');
    await inboxes.acknowledge(
      'device',
      batch.mail.map(({ position }) => position),
    );
    batches.push(batch.mail.length);
    more = batch.more;
  }
  expect(batches).toEqual([1, 2, 1]);
});
