import { MINUTE } from '../../../time/units.ts';
import type { Blobs } from '../storage.ts';
import type { Contents } from './blobs.ts';
import { expiryIn, placeIn, waitingIn, type Cells } from './cells.ts';
import type { Layout, Partition } from './layout.ts';
import { inGroups } from './queue-pages.ts';
import { retrying } from './retrying.ts';
import { scan } from './scan.ts';

/** How far a partition has been swept: a sequence in each stream, and a slot of time. */
interface Progress {
  records: number;
  queues: number;
  slot: number;
}

/** A message to delete, and whether it is a blob's cell, has bytes to scrub, or has none. */
type Doomed = [stream: 'records' | 'queues', seq: number, holds: 'blob' | 'bytes' | 'nothing'];

interface Dependencies {
  layout: Layout;
  cells: Cells;
  blobs: Blobs;
  /** Told of each queue that has changed and still has entries, in case the hub that changed it died before it could. */
  onWaiting: (queue: string) => void;
  now: () => number;
}

const SLOT = 10 * MINUTE;
const FILED_AT_ONCE = 10_000;
const DELETED_AT_ONCE = 32;

/**
 * NATS 2.9 cannot expire a single message. So a sweep reads the headers of what was written since the last one, and
 * files a note of each under the slot of time when it expires. The work follows the writes, and not what is stored.
 */
export function createSweeper({ layout, cells, blobs, onWaiting, now }: Dependencies) {
  const { js, swept, expiry } = layout;
  const notesAt = ({ index }: Partition, slot: number) => placeIn(expiry, String(index), String(slot));

  async function destroy(partition: Partition, all: Doomed[]): Promise<void> {
    async function destroyOne([name, seq, holds]: Doomed): Promise<unknown> {
      const { stream } = partition[name];
      if (holds !== 'blob') return cells.delete(stream, seq, holds === 'bytes');
      const blob = await cells.at(stream, seq);
      return blob && blobs.remove(blob.json<Contents>());
    }
    for (const group of inGroups(all, DELETED_AT_ONCE)) await Promise.all(group.map(destroyOne));
  }

  async function fileNew(partition: Partition, name: Doomed[0], progress: Progress, save: () => Promise<unknown>) {
    const slots = new Map<number, Doomed[]>();
    let count = 0;

    async function flush(upTo: number): Promise<void> {
      for (const [slot, doomed] of slots) {
        if (slot === 0) await destroy(partition, doomed);
        else await retrying(() => js.publish(notesAt(partition, slot).subject, JSON.stringify(doomed)));
      }
      slots.clear();
      progress[name] = upTo;
      await save();
    }

    let last = 0;
    const written = scan(layout, placeIn(partition[name], '>'), { after: progress[name], headersOnly: true });
    for await (const { seq, subject, headers } of written) {
      const [expiresAt, queue, space] = [expiryIn(headers), waitingIn(headers), subject.split('.')[2]];
      if (queue) onWaiting(queue);
      if (expiresAt < Infinity) {
        const slot = expiresAt <= now() ? 0 : Math.max(Math.ceil(expiresAt / SLOT), progress.slot + 1);
        const hasBytes = space !== 'head' && headers?.get('Nats-Msg-Size') !== '0';
        const doomed = slots.get(slot) ?? [];
        doomed.push([name, seq, space === 'blob' ? 'blob' : hasBytes ? 'bytes' : 'nothing']);
        slots.set(slot, doomed);
      }
      last = seq;
      if (++count % FILED_AT_ONCE === 0) await flush(last);
    }
    if (last > progress[name]) await flush(last);
  }

  return async function sweep(partition: Partition): Promise<void> {
    const key = String(partition.index);
    const current = Math.floor(now() / SLOT);
    const known = await retrying(() => swept.get(key));
    const progress = known?.json<Progress>() ?? { records: 0, queues: 0, slot: current };
    const save = () => retrying(() => swept.put(key, JSON.stringify(progress)));
    await fileNew(partition, 'records', progress, save);
    await fileNew(partition, 'queues', progress, save);
    if (progress.slot >= current) return;
    while (progress.slot < current) {
      const notes = notesAt(partition, ++progress.slot);
      for await (const note of scan(layout, notes)) {
        await destroy(partition, note.json<Doomed[]>());
        await cells.delete(notes.stream, note.seq);
      }
    }
    await save();
  };
}
