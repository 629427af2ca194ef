import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Listing } from '../../../protocol/public/listing.ts';
import { loadModel, type ModelSettings } from './model.ts';
import { openVectorCache } from './vector-cache.ts';
import { indexVectors, nearest, type VectorIndex } from './vectors.ts';

const READS_PER_TURN = 500;

export const meaningOf = ({ name, description, details }: Listing): string =>
  [name, description, ...Object.values(details)].filter(Boolean).join('. ');

interface Progress {
  index?: VectorIndex;
  isComplete: boolean;
}

export type Meanings = Awaited<ReturnType<typeof openMeanings>>;

/** The vectors of every catalogue: at once from the cache, and in the background from the model. */
export async function openMeanings(settings: ModelSettings, onFailure: (error: unknown) => void) {
  const model = await loadModel(settings);
  const cache = openVectorCache(settings.folder, await model.embed('Parley'));
  const sellers = new Map<string, Progress>();

  /** Gives up when the catalogue is replaced. Each text takes a turn, so that queries and other sellers get theirs. */
  async function fill(seller: string, listings: Listing[]): Promise<void> {
    const state: Progress = { isComplete: false };
    sellers.set(seller, state);
    const isCurrent = (): boolean => sellers.get(seller) === state;
    const embedded: Listing[] = [];
    const vectors: Float32Array[] = [];
    const missing: Listing[] = [];
    const add = (listing: Listing, vector: Float32Array): void => {
      embedded.push(listing);
      vectors.push(vector);
    };

    for (const [at, listing] of listings.entries()) {
      if (at % READS_PER_TURN === READS_PER_TURN - 1) await nextTurn();
      if (!isCurrent()) return;
      const vector = cache.get(seller, meaningOf(listing));
      if (vector) add(listing, vector);
      else if (model.reads(meaningOf(listing))) missing.push(listing);
    }
    state.index = indexVectors([...embedded], [...vectors]);
    for (const listing of missing) {
      await inTurn();
      if (!isCurrent()) return;
      const vector = await model.embed(meaningOf(listing));
      if (!isCurrent()) return;
      cache.put(seller, meaningOf(listing), vector);
      add(listing, vector);
    }
    if (missing.length > 0) state.index = indexVectors(embedded, vectors);
    cache.keepTexts(seller, listings.map(meaningOf));
    state.isComplete = true;
  }

  /** One seller goes on in each turn of the event loop, however many are waiting. */
  let lastTurn = Promise.resolve();
  const inTurn = (): Promise<void> => (lastTurn = lastTurn.then(() => nextTurn()));

  return {
    name: model.name,
    reads: (text: string): boolean => model.reads(text),
    isComplete: (): boolean => [...sellers.values()].every(({ isComplete }) => isComplete),

    replace: (seller: string, listings: Listing[]): void => void fill(seller, listings).catch(onFailure),

    keepOnly(kept: string[]): void {
      for (const seller of sellers.keys()) if (!kept.includes(seller)) sellers.delete(seller);
      cache.keepSellers(kept);
    },

    /** In two steps, so that the caller can read this index and the words at one moment. */
    async prepare(query: string) {
      const vector = await model.embed(query);
      return (passes: (listing: Listing) => boolean, count: number) => {
        const indexes = [...sellers.values()].flatMap(({ index }) => index ?? []);
        return nearest(indexes, vector, passes, count);
      };
    },

    close(): void {
      sellers.clear();
      cache.close();
    },
  };
}
