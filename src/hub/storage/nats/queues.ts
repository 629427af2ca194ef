import { DUPLICATE_WINDOW } from '../../../protocol/envelope.ts';
import type { Entry, NewEntry } from '../storage.ts';
import { expiryIn, kindFilter, placeIn, waitingIn, type Cells } from './cells.ts';
import { digest, type Layout, type Partition } from './layout.ts';
import { addedAt, createQueueIndex, holdsAny } from './queue-index.ts';
import { inGroups, type Item } from './queue-pages.ts';
import { scan } from './scan.ts';

const AT_ONCE = 100;

/** The queues of one partition that have entries. */
export async function* waitingQueues(layout: Layout, partition: Partition, prefix: string, now: () => number) {
  const heads = placeIn(partition.queues, 'head', kindFilter(prefix), '*');
  for await (const { headers } of scan(layout, heads, { headersOnly: true })) {
    const queue = waitingIn(headers);
    if (queue && queue.startsWith(prefix) && expiryIn(headers) > now()) yield queue;
  }
}

/**
 * An entry is a cell named after its id, which is what finds a duplicate, and a line in its queue's index.
 * The cell changes first, both coming and going, so a crash in between is mended by the next append or read.
 */
export function createNatsQueues(layout: Layout, cells: Cells, now: () => number) {
  const index = createQueueIndex(layout, cells, now);
  const placeOf = (queue: string, id: string) => placeIn(layout.partitionOf(queue).queues, 'entry', id);

  function withTag(queue: string, tag?: string): Promise<Item[]> {
    const wanted = tag === undefined ? undefined : digest(tag);
    return index.find(queue, (item) => wanted === undefined || item.tag === wanted);
  }

  /** An emptied cell stays until the duplicate window ends. */
  async function remove(queue: string, items: Item[]): Promise<void> {
    const empty = (item: Item) =>
      cells.write(placeOf(queue, item.id), undefined, {
        revision: item.revision,
        expiresAt: addedAt(item) + DUPLICATE_WINDOW,
      });
    for (const group of inGroups(items, AT_ONCE)) await Promise.all(group.map(empty));
    await index.drop(queue, items);
  }

  async function load<T>(queue: string, item: Item): Promise<Entry<T> | undefined> {
    const { revision, value } = await cells.read<T>(placeOf(queue, item.id));
    if (revision === item.revision && value !== undefined) return { position: item.position, value };
    // Only an emptied cell is ever deleted early, so a young one that is missing was read from a leader still catching up.
    if (revision < item.revision && now() < addedAt(item) + DUPLICATE_WINDOW) throw new Error('an entry is missing');
    return undefined;
  }

  async function read<T>(queue: string, limit: number, after = 0): Promise<Entry<T>[]> {
    const items = await index.oldest(queue, limit, after);
    const entries = await Promise.all(items.map((item) => load<T>(queue, item)));
    if (entries.every((entry) => entry !== undefined)) return entries;
    await index.drop(
      queue,
      items.filter((_item, place) => !entries[place]),
    );
    return read(queue, limit, after);
  }

  return {
    read,

    async append(queue: string, entry: NewEntry): Promise<'added' | 'duplicate'> {
      const id = digest(`${queue}\n${entry.id}`);
      const { revision, value, expiresAt = 0 } = await cells.create(placeOf(queue, id), entry.value, entry.expiresAt);
      if (value === undefined) return 'duplicate';
      const item = { id, revision, tag: digest(entry.tag), bytes: JSON.stringify(value).length, expiresAt };
      return (await index.add(queue, item)) ? 'added' : 'duplicate';
    },

    async remove(queue: string, positions: number[]): Promise<void> {
      const wanted = new Set(positions);
      await remove(queue, await index.find(queue, ({ position }) => wanted.has(position), holdsAny(wanted)));
    },

    async measure(queue: string, tag?: string) {
      const items = await withTag(queue, tag);
      return { count: items.length, bytes: items.reduce((sum, { bytes }) => sum + bytes, 0) };
    },

    purge: async (queue: string, tag: string) => remove(queue, await withTag(queue, tag)),

    async names(prefix: string): Promise<string[]> {
      const names = new Set<string>();
      for (const partition of layout.partitions) {
        for await (const queue of waitingQueues(layout, partition, prefix, now)) names.add(queue);
      }
      return [...names];
    },
  };
}
