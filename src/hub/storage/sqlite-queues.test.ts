import { expect, onTestFinished, test } from 'vitest';
import { scratchFolder } from '../../../test/support/processes.ts';
import { DUPLICATE_WINDOW } from '../../protocol/envelope.ts';
import { DAY } from '../../time/units.ts';
import { fingerprintOf } from './sqlite-queues.ts';
import { openSqliteStorage } from './sqlite.ts';

const range = (from: number, to: number): number[] => Array.from({ length: to - from }, (_, index) => from + index);

function open(folder = scratchFolder(), clock = { now: 0 }) {
  const storage = openSqliteStorage(folder, () => clock.now);
  onTestFinished(() => storage.close());
  const add = (value: number) =>
    storage.queues.append('q', { tag: `tag${value % 3}`, id: `${value}`, value, expiresAt: clock.now + DAY });
  return {
    ...storage,
    /** Resolves to how many were new. */
    add: async (values: number[]) => (await Promise.all(values.map(add))).filter((was) => was === 'added').length,
    values: async (limit = 10_000, after = 0) =>
      (await storage.queues.read('q', limit, after)).map(({ value }) => value),
  };
}

test('entries behave alike before and after they are indexed, whichever process added them', async () => {
  const [folder, clock] = [scratchFolder(), { now: 0 }];
  const [one, other] = [open(folder, clock), open(folder, clock)];
  for (const [index, writer] of [one, other, one, other].entries()) {
    const all = range(0, 700 * (index + 1));
    expect(await writer.add(all)).toBe(700);
    expect([await one.values(), await other.values()]).toEqual([all, all]);
  }
  const entries = await one.queues.read<number>('q', 10_000);
  expect(await other.values(1500, entries[999]!.position)).toEqual(range(1000, 2500));

  const even = entries.filter(({ value }) => value % 2 === 0).map(({ position }) => position);
  await Promise.all([one.queues.remove('q', even), other.queues.purge('q', 'tag0')]);
  const left = range(0, 2800).filter((value) => value % 2 !== 0 && value % 3 !== 0);
  const restarted = open(folder, clock);
  expect(await restarted.add(range(0, 2800))).toBe(0);
  expect(await restarted.values()).toEqual(left);
  expect(await one.queues.measure('q')).toEqual({ count: left.length, bytes: left.join('').length });
  expect((await one.queues.measure('q', 'tag1')).count).toBe(left.filter((value) => value % 3 === 1).length);

  clock.now += DUPLICATE_WINDOW;
  expect(await one.add(range(0, 2800))).toBe(2800 - left.length);
  clock.now += DAY;
  await one.sweep();
  expect([await one.values(), await one.queues.names(''), await other.add(range(0, 2800))]).toEqual([[], [], 2800]);
});

test('queues are named by prefix, indexed or not, while they hold something', async () => {
  const clock = { now: 0 };
  const { queues, add } = open(scratchFolder(), clock);
  const put = (queue: string, expiresAt = DAY) => queues.append(queue, { tag: 'a', id: 'a', value: 0, expiresAt });
  await Promise.all([put('a.1'), put('b.1'), put('b.2', 1), put('b.3'), put('b.4'), put('c.1')]);
  await add(range(0, 1100));
  await Promise.all([put('b.5'), put('b.6', 1), put('c.2'), queues.purge('b.3', 'a')]);
  clock.now = 1;
  expect([await queues.names('b.'), await queues.names('z.')]).toEqual([['b.1', 'b.4', 'b.5'], []]);
});

test('two ids with one fingerprint are both kept', async () => {
  const twins = [47044, 53798];
  expect(fingerprintOf('q', `${twins[0]}`)).toBe(fingerprintOf('q', `${twins[1]}`));
  const { add, values } = open();
  expect([await add(twins), await add(twins), await values()]).toEqual([2, 0, twins]);
});

test('a write that fails takes none of its group’s ids, and forgets none from before', async () => {
  const { queues, add, values } = open();
  await add(range(0, 1020));
  const unstorable = { tag: 'a', id: 'a', value: 0, expiresAt: NaN };
  const outcomes = await Promise.allSettled([add(range(1020, 1030)), queues.append('q', unstorable)]);
  expect(outcomes.map(({ status }) => status)).toEqual(['rejected', 'rejected']);
  expect([await add(range(0, 1030)), await values()]).toEqual([10, range(0, 1030)]);
});
