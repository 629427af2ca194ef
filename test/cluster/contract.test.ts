import { jetstreamManager } from '@nats-io/jetstream';
import { pino } from 'pino';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { connectToNats } from '../../src/hub/storage/nats/connection.ts';
import { openNatsStorage } from '../../src/hub/storage/nats/storage.ts';
import { update, type Storage } from '../../src/hub/storage/storage.ts';
import { DAY, HOUR } from '../../src/time/units.ts';
import { testStorageContract } from '../support/storage-contract.ts';
import { natsVersion, newName, startNatsCluster } from './nats-cluster.ts';

const cluster = await startNatsCluster();
afterAll(() => cluster.stop());

const openStorage = (name: string, now: () => number) =>
  openNatsStorage(cluster.settings(name), now, pino({ level: 'error' }));

describe(`the storage contract, on three of ${natsVersion()}`, () =>
  testStorageContract({ newPlace: newName, openStorage }));

async function open(name: string, now: () => number = Date.now) {
  const storage = await openStorage(name, now);
  onTestFinished(() => storage.close());
  return storage;
}

/** Both at once, as on a cluster's first start. */
const openTwo = (name = newName()) => Promise.all([open(name), open(name)]);
const add = ({ queues }: Storage, queue: string, id: string, expiresAt = Date.now() + DAY) =>
  queues.append(queue, { tag: 'tag', id, value: id, expiresAt });

describe('two hubs on one storage', () => {
  test('lose none of each other’s updates, and add each entry once', async () => {
    const hubs = await openTwo();
    const ids = Array.from({ length: 150 }, (_, index) => String(index));
    const increment = ({ records }: Storage) => update<number>(records, 'count', (count = 0) => ({ value: count + 1 }));
    await Promise.all(hubs.flatMap((hub) => ids.slice(0, 10).map(() => increment(hub))));
    const outcomes = await Promise.all(ids.flatMap((id) => hubs.map((hub) => add(hub, 'q', id))));
    expect(outcomes.filter((outcome) => outcome === 'added')).toHaveLength(ids.length);
    for (const { records, queues } of hubs) {
      expect((await records.get('count'))?.value).toBe(20);
      expect((await queues.read<string>('q', 1000)).map(({ value }) => value).toSorted()).toEqual(ids.toSorted());
    }
  });

  test('hear each other’s signals', async () => {
    const [one, other] = await openTwo();
    const heard: unknown[] = [];
    one.signals.watch('topic', () => heard.push('news'));
    await expect.poll(() => other.signals.isWatched('topic')).toBe(true);
    other.signals.send('topic');
    await expect.poll(() => heard).toEqual(['news']);
  });

  test('attend to a queue on one of them, and hand it over on leaving', async () => {
    const hubs = await openTwo();
    let attended: number[] = [];
    await add(hubs[0], 'work.a', '1');
    for (const [index, { duties }] of hubs.entries())
      await duties.assume('work.', async () => void attended.push(index));
    async function callFromBoth() {
      attended = [];
      await Promise.all(hubs.map(({ duties }) => duties.call('work.a')));
      return attended.join();
    }
    await expect.poll(callFromBoth).toMatch(/^(0,0|1,1)$/);
    const [inCharge = 0] = attended.splice(0);
    await hubs[inCharge]!.close();
    await expect.poll(() => attended).toContain(1 - inCharge);
  });
});

test('what has expired or been removed is deleted from the streams, and the rest stays', async () => {
  const name = newName();
  let now = Date.now();
  const storage = await open(name, () => now);
  const { records, queues, blobs } = storage;
  const nc = await connectToNats({ nats: cluster.urls });
  onTestFinished(() => nc.close());
  const jsm = await jetstreamManager(nc);
  async function held(part: string, field: 'messages' | 'bytes') {
    const streams = (await jsm.streams.list().next()).filter(({ config }) => config.name.includes(`${name}-${part}`));
    return streams.reduce((sum, { state }) => sum + state[field], 0);
  }

  const expiresAt = now + DAY;
  await Promise.all(['brief', 'renewed'].map((key) => records.put(key, key, { revision: 0, expiresAt })));
  await Promise.all(Array.from({ length: 200 }, (_, index) => add(storage, 'q', String(index), expiresAt)));
  await queues.remove(
    'q',
    (await queues.read('q', 70)).map(({ position }) => position),
  );
  await blobs.create({ id: 'file', expiresAt });
  await blobs.put({ id: 'file', expiresAt }, 0, Buffer.alloc(500_000));
  await storage.sweep();
  await update(records, 'renewed', () => ({ value: 'for good' }));

  now += HOUR;
  await storage.sweep();
  expect(await queues.read('q', 1000)).toHaveLength(130);
  expect(await held('queues', 'messages')).toBeLessThan(140);
  expect(await held('files', 'bytes')).toBeGreaterThan(500_000);

  now += 3 * DAY;
  await storage.sweep();
  const counts = await Promise.all(['records', 'queues', 'expiry'].map((part) => held(part, 'messages')));
  expect([counts, (await records.get('renewed'))?.value]).toEqual([[1, 0, 0], 'for good']);
  expect(await held('files', 'bytes')).toBeLessThan(1000);
});
