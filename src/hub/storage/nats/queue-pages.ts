import { nuid } from '@nats-io/transport-node';
import { LRUCache } from 'lru-cache';
import { DAY } from '../../../time/units.ts';
import { placeIn, type Cells } from './cells.ts';
import type { Stream } from './layout.ts';

/** An entry's line in its queue's index. */
export interface Item {
  position: number;
  /** Names the cell that holds the entry, and `revision` is that cell's. */
  id: string;
  revision: number;
  tag: string;
  bytes: number;
  expiresAt: number;
}

/** Points to items that were set aside, so that a write to a long queue need not copy them. A page never changes. */
export interface Page {
  seq: number;
  first: number;
  last: number;
  newestRevision: number;
  expiresAt: number;
}

export const PAGE_SIZE = 64;
const CACHED_PAGES = 2000;

/** Another hub has replaced the page since the head was read. */
export class PageGone extends Error {}

export const inGroups = <T>(all: T[], size: number): T[][] =>
  Array.from({ length: Math.ceil(all.length / size) }, (_, index) => all.slice(index * size, (index + 1) * size));

export function createPages(cells: Cells) {
  const cache = new LRUCache<string, Item[]>({ max: CACHED_PAGES });

  async function load({ stream }: Stream, { seq }: Page): Promise<Item[]> {
    const items = cache.get(`${stream}.${seq}`) ?? (await cells.at(stream, seq))?.json<Item[]>();
    if (!items) throw new PageGone('a page of a queue is missing');
    cache.set(`${stream}.${seq}`, items);
    return items;
  }

  async function store(stream: Stream, items: Item[]): Promise<Page> {
    const highest = (field: 'position' | 'revision' | 'expiresAt') => Math.max(...items.map((item) => item[field]));
    const expiresAt = highest('expiresAt');
    // It outlasts its items, so that a hub whose clock is behind still finds it.
    const { revision: seq } = await cells.create(placeIn(stream, 'page', nuid.next()), items, expiresAt + DAY);
    const first = items[0]?.position ?? 0;
    return { seq, first, last: highest('position'), newestRevision: highest('revision'), expiresAt };
  }

  return {
    load: async (stream: Stream, pages: Page[]) => (await Promise.all(pages.map((page) => load(stream, page)))).flat(),

    store: (stream: Stream, items: Item[]) =>
      Promise.all(inGroups(items, PAGE_SIZE).map((group) => store(stream, group))),

    /** One that this misses expires. */
    discard({ stream }: Stream, pages: Page[]): void {
      for (const { seq } of pages) cells.delete(stream, seq).catch(() => undefined);
    },
  };
}
