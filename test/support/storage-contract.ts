import { expect, onTestFinished, test } from 'vitest';
import { update, type Storage } from '../../src/hub/storage/storage.ts';
import { DUPLICATE_WINDOW } from '../../src/protocol/envelope.ts';
import { DAY } from '../../src/time/units.ts';

export interface BackEnd {
  /** Names somewhere empty to keep data. */
  newPlace: () => string;
  openStorage: (place: string, now: () => number) => Storage | Promise<Storage>;
  hasBlobs?: boolean;
}

/** What every back end must do. */
export function testStorageContract({ newPlace, openStorage, hasBlobs = true }: BackEnd): void {
  async function open(place = newPlace()) {
    const clock = { now: 1000 };
    const storage = await openStorage(place, () => clock.now);
    onTestFinished(() => storage.close());
    const add = (id: string, tag = 'tag', queue = 'q') =>
      storage.queues.append(queue, { tag, id, value: id, expiresAt: clock.now + DAY });
    const values = async (queue = 'q') => (await storage.queues.read(queue, 10)).map(({ value }) => value);
    return { ...storage, clock, add, values };
  }

  test('a record is written only at the revision that was read', async () => {
    const { records } = await open();
    const firsts = await Promise.all(['a', 'b'].map((value) => records.put('key', value, { revision: 0 })));
    expect(firsts.filter(Boolean)).toHaveLength(1);
    const { revision } = (await records.get('key'))!;
    expect(await records.put('key', 'c', { revision })).toBe(true);
    expect(await records.put('key', 'd', { revision })).toBe(false);
    expect((await records.get('key'))?.value).toBe('c');
  });

  test('updates at once lose nothing', async () => {
    const { records } = await open();
    const increment = () => update<number>(records, 'count', (count = 0) => ({ value: count + 1 }));
    await Promise.all(Array.from({ length: 20 }, increment));
    expect((await records.get('count'))?.value).toBe(20);
  });

  test('what has expired is gone before any sweep, and a sweep keeps the rest', async () => {
    const { records, queues, sweep, clock, add, values } = await open();
    await records.put('brief', 1, { revision: 0, expiresAt: clock.now + DAY });
    await Promise.all([records.put('lasting', 2, { revision: 0 }), add('old')]);
    clock.now += DAY;
    expect([await records.get('brief'), await values(), await queues.names('')]).toEqual([undefined, [], []]);
    expect(await records.put('brief', 3, { revision: 0 })).toBe(true);
    await add('new');
    await sweep();
    expect([(await records.get('lasting'))?.value, await values()]).toEqual([2, ['new']]);
  });

  test('a queue keeps its order, and its entries until they are removed from it', async () => {
    const { queues, add, values } = await open();
    for (const id of ['c', 'a', 'b']) await add(id);
    const [first, ...rest] = await queues.read('q', 2);
    expect(rest).toHaveLength(1);
    await queues.remove('another', [first!.position]);
    expect(await values()).toEqual(['c', 'a', 'b']);
    await queues.remove('q', [first!.position]);
    expect(await values()).toEqual(['a', 'b']);
  });

  test('an id is a duplicate while it is queued, and within the window', async () => {
    const { queues, clock, add } = await open();
    await add('removed', 'gone');
    await add('kept');
    await queues.purge('q', 'gone');
    clock.now += DUPLICATE_WINDOW - 1;
    expect(await add('removed')).toBe('duplicate');
    clock.now += 1;
    expect([await add('removed'), await add('kept')]).toEqual(['added', 'duplicate']);
  });

  test('counting and purging touch one tag in one queue', async () => {
    const { queues, add, values } = await open();
    await Promise.all([add('1', 'x'), add('2', 'x'), add('3', 'y'), add('1', 'x', 'other')]);
    expect((await queues.measure('q', 'x')).count).toBe(2);
    await queues.purge('q', 'x');
    expect([await values(), await values('other'), await queues.names('o')]).toEqual([['3'], ['1'], ['other']]);
  });

  test('a write is there for the next process once it resolves', async () => {
    const place = newPlace();
    const writer = await open(place);
    await Promise.all([writer.add('entry'), writer.records.put('key', 'value', { revision: 0 })]);
    const reader = await open(place);
    expect([await reader.values(), (await reader.records.get('key'))?.value]).toEqual([['entry'], 'value']);
  });

  test('a long queue is read in order from any position, and loses only what is taken out', async () => {
    const { queues, add } = await open();
    const ids = Array.from({ length: 300 }, (_, index) => String(index));
    for (const id of ids) await add(id, Number(id) % 3 === 0 ? 'third' : 'rest');
    expect(await Promise.all([add('0', 'third'), add('299', 'rest')])).toEqual(['duplicate', 'duplicate']);
    const all = await queues.read<string>('q', 1000);
    expect(all.map(({ value }) => value)).toEqual(ids);
    expect(await queues.read('q', 100, all[149]!.position)).toEqual(all.slice(150, 250));
    const taken = [...all.slice(0, 70), all[200]!, all[299]!];
    await Promise.all([
      queues.remove(
        'q',
        taken.map(({ position }) => position),
      ),
      queues.purge('q', 'third'),
    ]);
    const left = all.filter((entry) => !taken.includes(entry) && Number(entry.value) % 3 !== 0);
    expect([await queues.read('q', 1000), (await queues.measure('q', 'rest')).count]).toEqual([left, left.length]);
  });

  test('positions keep rising after a queue has stood empty', async () => {
    const { queues, sweep, clock, add } = await open();
    await add('first');
    const [first] = await queues.read('q', 1);
    await queues.remove('q', [first!.position]);
    clock.now += DAY;
    await sweep();
    await add('second');
    expect(await queues.read('q', 1, first!.position)).toMatchObject([{ value: 'second' }]);
  });

  test('any text is a key of its own', async () => {
    const { records } = await open();
    const keys = ['kind.a b', 'kind.*', 'kind.>', 'kind..', 'kind.я\r\n', `kind.${'x'.repeat(9000)}`, 'kinder.a'];
    for (const key of keys) expect(await records.put(key, key, { revision: 0 })).toBe(true);
    for (const key of keys) expect((await records.get(key))?.value).toBe(key);
  });

  test('the largest value comes back whole', async () => {
    const { records } = await open();
    const value = 'я'.repeat(449_000);
    await records.put('large', value, { revision: 0 });
    expect((await records.get('large'))?.value === value).toBe(true);
  });

  test('a signal reaches the watchers of its topic, until they stop', async () => {
    const { signals } = await open();
    const heard: unknown[] = [];
    const stop = signals.watch('topic', () => heard.push('topic'));
    signals.watch('last', () => heard.push('last'));
    expect([await signals.isWatched('topic'), await signals.isWatched('other')]).toEqual([true, false]);
    for (const topic of ['other', 'topic', 'last']) signals.send(topic);
    await expect.poll(() => heard).toEqual(['topic', 'last']);
    stop();
    await expect.poll(() => signals.isWatched('topic')).toBe(false);
  });

  test('a duty begins with the queues that wait, and goes on when called', async () => {
    const { duties, add } = await open();
    await Promise.all([add('1', 'tag', 'work.waiting'), add('1', 'tag', 'other.waiting')]);
    const attended: string[] = [];
    await duties.assume('work.', async (queue) => void attended.push(queue));
    await expect.poll(() => attended, { timeout: 20_000 }).toEqual(['work.waiting']);
    await Promise.all([duties.call('work.new'), duties.call('other.new')]);
    expect(attended).toEqual(['work.waiting', 'work.new']);
  });

  test.runIf(hasBlobs)(
    'a blob keeps its parts until it is removed or expires, and no late part revives it',
    async () => {
      const { blobs, clock } = await open();
      const [blob, brief] = [
        { id: 'a.b', expiresAt: 2 * DAY },
        { id: 'a.b', expiresAt: DAY },
      ];
      const bytes = Buffer.alloc(1024 ** 2 + 28, 'part');
      expect(await blobs.put(blob, 0, bytes)).toBe(false);
      await Promise.all([blobs.create(blob), blobs.create(brief)]);
      await Promise.all([blobs.put(blob, 0, bytes), blobs.put(blob, 7, bytes.subarray(1)), blobs.put(brief, 1, bytes)]);
      await blobs.create(blob);
      clock.now = DAY;
      expect((await blobs.parts(blob)).toSorted((a, b) => a - b)).toEqual([0, 7]);
      expect(bytes.subarray(1).equals((await blobs.get(blob, 7))!)).toBe(true);
      expect([await blobs.get(blob, 1), await blobs.get(brief, 1)]).toEqual([undefined, undefined]);
      await blobs.remove(blob);
      expect([await blobs.put(blob, 1, bytes), await blobs.get(blob, 0), await blobs.parts(blob)]).toEqual([
        false,
        undefined,
        [],
      ]);
    },
  );
}
