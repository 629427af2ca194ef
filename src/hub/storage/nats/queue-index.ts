import { setTimeout as sleep } from 'node:timers/promises';
import { DUPLICATE_WINDOW } from '../../../protocol/envelope.ts';
import { placeIn, tokensOf, type Cells } from './cells.ts';
import type { Layout } from './layout.ts';
import { createPages, PAGE_SIZE, PageGone, type Item, type Page } from './queue-pages.ts';

interface Head {
  /** The last position that was given out. */
  last: number;
  pages: Page[];
  tail: Item[];
}

type NewItem = Omit<Item, 'position'>;

interface Batch {
  added: NewItem[];
  dropped: Set<number>;
  /** Resolves to those of `added` that were not listed already. */
  done: Promise<Set<NewItem>>;
}

/** Positions follow the clock, so that they still rise after an empty queue's head has been deleted. */
const POSITIONS_PER_MS = 1000;

export const addedAt = ({ position }: Item): number => Math.floor(position / POSITIONS_PER_MS);

export const holdsAny = (positions: Iterable<number>) => (page: Page) =>
  [...positions].some((position) => page.first <= position && position <= page.last);

/**
 * What waits in each queue, in order. It is kept here and not asked of the server, where a filtered read or a count
 * takes longer the more the stream holds, and a consumer for each device would not fit.
 */
export function createQueueIndex(layout: Layout, cells: Cells, now: () => number) {
  const pages = createPages(cells);
  const [gathering, committing] = [new Map<string, Batch>(), new Map<string, Promise<unknown>>()];
  const live = <T extends { expiresAt: number }>(all: T[] = []) => all.filter(({ expiresAt }) => expiresAt > now());

  async function open(queue: string) {
    const stream = layout.partitionOf(queue).queues;
    const place = placeIn(stream, 'head', ...tokensOf(queue));
    const { value, revision } = await cells.read<Head>(place);
    return { stream, place, revision, last: value?.last ?? 0, pages: live(value?.pages), tail: live(value?.tail) };
  }

  type Opened = Awaited<ReturnType<typeof open>>;

  /** Starts again from the head while other hubs come between. */
  async function withHead<T>(queue: string, work: (head: Opened) => Promise<T | undefined>): Promise<T> {
    for (let tries = 1; ; tries++) {
      const head = await open(queue);
      const result = await work(head).catch(async (error: unknown) => {
        if (!(error instanceof PageGone) || (await open(queue)).revision === head.revision) throw error;
      });
      if (result) return result;
      await sleep(Math.random() * Math.min(tries * 2, 50));
    }
  }

  /** Two hubs may list one entry at once, when a sender repeats itself. */
  async function unlisted(head: Opened, added: NewItem[]): Promise<NewItem[]> {
    const mayHold = (page: Page) => added.some(({ revision }) => revision <= page.newestRevision);
    const listed = [...(await pages.load(head.stream, head.pages.filter(mayHold))), ...head.tail];
    const revisions = new Set(listed.map(({ revision }) => revision));
    return added.filter(({ revision }) => !revisions.has(revision) && revisions.add(revision));
  }

  async function commit(queue: string, head: Opened, { added, dropped }: Batch): Promise<Set<NewItem> | undefined> {
    const { stream, place, revision } = head;
    const fresh = await unlisted(head, added);
    if (fresh.length === 0 && dropped.size === 0) return new Set();
    const stays = ({ position }: Item) => !dropped.has(position);
    const from = Math.max(head.pages.findIndex(holdsAny(dropped)), 0);
    const replaced = head.pages.slice(from, head.pages.findLastIndex(holdsAny(dropped)) + 1);
    const rewritten = await pages.store(stream, live(await pages.load(stream, replaced)).filter(stays));

    let last = Math.max(head.last, Math.floor(now()) * POSITIONS_PER_MS);
    const tail = [...head.tail.filter(stays), ...fresh.map((item) => ({ ...item, position: ++last }))];
    const filled = await pages.store(stream, tail.splice(0, tail.length - (tail.length % PAGE_SIZE)));
    const next = { last, pages: [...head.pages.toSpliced(from, replaced.length, ...rewritten), ...filled], tail };

    const expiries = [...next.pages, ...tail].map(({ expiresAt }) => expiresAt);
    const isEmpty = expiries.length === 0;
    const marks = isEmpty
      ? { expiresAt: now() + DUPLICATE_WINDOW }
      : { expiresAt: Math.max(...expiries), waiting: queue };
    const isWritten = await cells.write(place, next, { revision, ...marks });
    pages.discard(stream, isWritten ? replaced : [...rewritten, ...filled]);
    return isWritten ? new Set(fresh) : undefined;
  }

  /** The changes that come while one write to a queue is under way share the next. */
  function batchFor(queue: string): Batch {
    const known = gathering.get(queue);
    if (known) return known;
    const done = (committing.get(queue) ?? Promise.resolve()).then(() => {
      gathering.delete(queue);
      return withHead(queue, (head) => commit(queue, head, batch));
    });
    const batch: Batch = { added: [], dropped: new Set(), done };
    const settled: Promise<unknown> = done
      .catch(() => undefined)
      .then(() => committing.get(queue) === settled && committing.delete(queue));
    gathering.set(queue, batch);
    committing.set(queue, settled);
    return batch;
  }

  return {
    /** Those that match, looking only in the pages that may have any. */
    find: (queue: string, matches: (item: Item) => boolean, mayHold: (page: Page) => boolean = () => true) =>
      withHead(queue, async (head) => {
        const paged = await pages.load(head.stream, head.pages.filter(mayHold));
        return live([...paged, ...head.tail]).filter(matches);
      }),

    oldest: (queue: string, limit: number, after: number) =>
      withHead(queue, async (head) => {
        const found: Item[] = [];
        const take = (items: Item[]) => found.push(...live(items).filter(({ position }) => position > after));
        for (const page of head.pages)
          if (page.last > after && found.length < limit) take(await pages.load(head.stream, [page]));
        take(head.tail);
        return found.slice(0, limit);
      }),

    /** Resolves to false if it was listed already. */
    async add(queue: string, item: NewItem): Promise<boolean> {
      const batch = batchFor(queue);
      batch.added.push(item);
      return (await batch.done).has(item);
    },

    async drop(queue: string, items: Item[]): Promise<void> {
      if (items.length === 0) return;
      const batch = batchFor(queue);
      for (const { position } of items) batch.dropped.add(position);
      await batch.done;
    },
  };
}
