import { setTimeout as delay } from 'node:timers/promises';
import type { Logger } from 'pino';
import { SECOND } from '../../time/units.ts';
import type { Catalogue, Catalogues } from './catalogues.ts';
import type { SearchIndex } from './index/search-index.ts';

/** Signals can be lost, so a search looks at the storage if nothing has for this long. */
const RECHECK_AFTER = 10 * SECOND;
/** How long a search waits for a new catalogue before it answers from the old one. */
const PATIENCE = SECOND / 2;

interface Dependencies {
  catalogues: Catalogues;
  /** `onLost` is called if the index dies, with all that it held. */
  open: (onLost: () => void) => Promise<SearchIndex>;
  now: () => number;
  log: Logger;
}

export interface Mirrored {
  index?: SearchIndex;
  /** By seller. */
  held: Map<string, Catalogue>;
  isFilled: boolean;
}

/** Keeps this node's index equal to the stored catalogues. The index is opened for the first of them. */
export function createMirror({ catalogues, open, now, log }: Dependencies) {
  const empty = (): Mirrored => ({ held: new Map(), isFilled: false });
  let mirrored = empty();
  let latest = Promise.resolve();
  let isQueued = false;
  let isStopped = false;
  let checkedAt = 0;

  async function load(target: Mirrored, catalogue: Catalogue): Promise<void> {
    const index = (target.index ??= await open(() => (mirrored = empty())));
    for (let at = 0; at < catalogue.parts && !isStopped; at++) {
      const part = await catalogues.part(catalogue, at);
      // Replaced meanwhile, and the signal of that brings another pass.
      if (!part) return;
      await index.stage(part, at);
    }
    if (isStopped) return;
    await index.commit(catalogue.seller);
    target.held.set(catalogue.seller, catalogue);
  }

  async function pass(): Promise<void> {
    isQueued = false;
    if (isStopped) return;
    const target = mirrored;
    const all = await catalogues.all();
    for (const catalogue of all) {
      if (target.held.get(catalogue.seller)?.blob.id !== catalogue.blob.id) await load(target, catalogue);
    }
    const sellers = new Set(all.map(({ seller }) => seller));
    const gone = [...target.held.keys()].filter((seller) => !sellers.has(seller));
    for (const seller of gone) target.held.delete(seller);
    if (gone.length > 0 || !target.isFilled) await target.index?.keepOnly([...sellers]);
    target.isFilled = true;
  }

  /** Resolves once the index has all that was stored before the call. */
  function refresh(): Promise<void> {
    checkedAt = now();
    if (isQueued) return latest;
    isQueued = true;
    latest = latest.then(pass, pass);
    latest.catch((error: unknown) => isStopped || log.error({ err: error }, 'indexing the listings failed'));
    return latest;
  }

  const unwatch = catalogues.watch(() => void refresh());
  void refresh();

  return {
    refresh,

    async current(): Promise<Mirrored> {
      // A part of the listings must not pass for all of them.
      while (!mirrored.isFilled && !isStopped) await refresh();
      if (now() - checkedAt > RECHECK_AFTER) void refresh();
      const target = mirrored;
      await Promise.race([Promise.allSettled([latest]), delay(PATIENCE, undefined, { ref: false })]);
      return target;
    },

    stop: async (): Promise<void> => {
      isStopped = true;
      unwatch();
      await Promise.allSettled([latest]);
      await mirrored.index?.close();
    },
  };
}
