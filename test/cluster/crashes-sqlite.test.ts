import { expect, test } from 'vitest';
import { parley, scratchFolder } from '../support/processes.ts';
import { restartableHub } from './hubs.ts';
import { NOTHING_WRONG, startLedger } from './ledger.ts';
import { smallDisk } from './small-disk.ts';

test('a hub on SQLite that is killed under load loses nothing and repeats nothing', async () => {
  const hub = await restartableHub();
  const ledger = await startLedger([hub.url]);
  for (let kills = 0; kills < 4; kills++) {
    await ledger.progress();
    await hub.kill();
    await hub.start();
  }
  await ledger.progress();
  expect(await ledger.finish()).toEqual(NOTHING_WRONG);
  expect(ledger.counts.failures).toBeGreaterThan(0);
});

test('nor does one whose disk fills up, whether it runs on or is killed then', async (context) => {
  const disk = smallDisk(context);
  const hub = await restartableHub({ data: disk.folder });
  const ledger = await startLedger([hub.url]);
  for (const isKilled of [false, true]) {
    await ledger.progress();
    const { failures } = ledger.counts;
    disk.fill();
    await expect.poll(() => ledger.counts.failures).toBeGreaterThan(failures + 50);
    if (isKilled) await hub.kill();
    disk.free();
    if (isKilled) await hub.start();
  }
  await ledger.progress();
  expect(await ledger.finish()).toEqual(NOTHING_WRONG);
});

test('the check fails for a hub that comes back with yesterday’s data', async () => {
  const hub = await restartableHub();
  const ledger = await startLedger([hub.url]);
  const [backup, older] = [`${scratchFolder()}/backup`, scratchFolder()];
  await ledger.progress();
  await parley(['hub', 'backup', backup, '--data', hub.data]);
  await parley(['hub', 'restore', backup, '--data', older]);
  await ledger.progress();
  await hub.kill();
  await hub.start({ data: older });
  await ledger.progress();
  const { lost, twice } = await ledger.finish();
  expect(lost).toBeGreaterThan(0);
  expect(twice).toBeGreaterThan(0);
});
