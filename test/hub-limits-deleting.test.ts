import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { connectDevice, linkDevices } from '../bench/hub/device.ts';
import { times } from '../bench/hub/load.ts';
import { ABANDONED_AFTER, RENEW_AFTER } from '../src/hub/limits.ts';
import { openSqliteStorage } from '../src/hub/storage/sqlite.ts';
import { addressOf } from '../src/protocol/address.ts';
import { DAY, HOUR } from '../src/time/units.ts';
import { linkOf } from './support/backstage.ts';
import { blobsAt, createFileWorld } from './support/file-world.ts';
import { scratchFolder } from './support/processes.ts';

/** Two linked people on a hub whose files can be searched while it runs. */
async function searchableHub() {
  const data = scratchFolder();
  let now = Date.now;
  const storage = openSqliteStorage(data, () => now());
  const scene = await createFileWorld({ storage });
  now = scene.world.now;

  async function leftAfterSweep(traces: string[]): Promise<string[]> {
    await storage.sweep();
    const files = readdirSync(data, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
    const everything = Buffer.concat(files.map(({ parentPath, name }) => readFileSync(join(parentPath, name))));
    return traces.filter((trace) => everything.includes(trace, 0, 'latin1'));
  }
  return { ...scene, data, leftAfterSweep };
}

test('acknowledged and expired messages and files are in no table, journal, free page or folder', async () => {
  const { world, hub, data, offer, leftAfterSweep } = await searchableHub();
  await offer(5000);
  const fileTrace = readFileSync(join(blobsAt({ data })[0]!, '0'), 'latin1').slice(100, 140);
  const [sender, awake, asleep] = await Promise.all(times(3, () => connectDevice(hub.url)));
  const links = [await linkDevices(sender!, awake!), await linkDevices(sender!, asleep!)];
  // Of mixed sizes, and mixed together, so that they share pages.
  const sent = times(200, (index) => links[index % 2]!.envelope([60, 700, 2096, 9000, 300][index % 5]!));
  await Promise.all(sent.map((envelope, index) => links[index % 2]!.prepare(envelope)()));
  const [read, unread] = [0, 1].map((side) =>
    sent.filter((_envelope, index) => index % 2 === side).map(({ encrypted_body }) => encrypted_body.slice(0, 30)),
  ) as [string[], string[]];
  expect(await leftAfterSweep([...read, ...unread, fileTrace])).toHaveLength(201);

  await awake!.collect(() => undefined);
  world.skip(HOUR);
  expect(await leftAfterSweep([...read, ...unread])).toEqual(unread);
  world.skip(31 * DAY);
  expect(await leftAfterSweep([...unread, ...sent.map(({ id }) => id), fileTrace])).toEqual([]);
});

test('rows that were moved between pages before they expired leave no copy', async () => {
  const data = scratchFolder();
  let time = 0;
  const storage = openSqliteStorage(data, () => time);
  onTestFinished(() => storage.close());
  for (; time < 120; time++) {
    const writes = times(100, (index) => {
      const mix = createHash('sha256').update(`${time}.${index}`).digest();
      const [isKept, size] = [mix[0]! % 3 === 0, [50, 300, 900, 2800][mix[1]! % 4]!];
      const expiresAt = isKept ? DAY : time + (mix[2]! % 30);
      const value = (isKept ? 'kept' : 'gone').padEnd(size, isKept ? '.' : 'gone');
      return storage.queues.append(`queue.${mix[3]! % 30}`, { tag: 'a', id: mix.toString('hex'), value, expiresAt });
    });
    await Promise.all(writes);
    if (time % 3 === 0) await storage.sweep();
  }
  time += HOUR;
  await storage.sweep();
  const file = readFileSync(join(data, 'hub.db'));
  expect([file.includes('kept'), file.includes('gonegone')]).toEqual([true, false]);
});

test('an abandoned device and its addresses are deleted, while those of one that comes back stay', async () => {
  const { world, hub, anna, linkId, leftAfterSweep } = await searchableHub();
  const gone = await connectDevice(hub.url);
  const { from, to, prepare, envelope } = await linkDevices(gone, gone);
  await prepare(envelope(100))();
  const traces = [gone.key.did, from.did, addressOf(to.did)];
  const { address } = await linkOf(anna, linkId);

  world.skip(RENEW_AFTER);
  await anna.reconnect();
  await anna.sync();
  expect(await leftAfterSweep(traces)).toEqual(traces);
  world.skip(ABANDONED_AFTER - RENEW_AFTER + DAY);
  expect(await leftAfterSweep([...traces, `address.${address}`])).toEqual([`address.${address}`]);
  // One that never hangs up is made to, so that its next hello renews it.
  await expect(gone.request('ping', {})).rejects.toThrow('closed');
});
