export interface Scored<T> {
  item: T;
  score: number;
}

/** Keeps the `count` highest of any number of offers. Of equal ones, the earliest stay. */
function keepBest<T>(count: number, above = -Infinity) {
  let kept: Scored<T>[] = [];
  const trim = (): Scored<T>[] => (kept = kept.sort((a, b) => b.score - a.score).slice(0, count));

  const best = {
    /** An offer at or below this would not be kept, so hot loops test it first. */
    floor: above,
    offer(item: T, score: number): void {
      if (score <= best.floor || kept.push({ item, score }) < 2 * count) return;
      best.floor = trim().at(-1)!.score;
    },
    sorted: trim,
  };
  return best;
}

/** How many places one seller's listings may take before another's get a turn. */
export const SELLERS_SHARE = 3;

/**
 * Keeps the `count` highest, and as many again from each seller's `share` highest, so that no seller can crowd the
 * others out. Offers come seller by seller.
 */
export function keepBestOfSellers<T>(count: number, above = -Infinity, share = SELLERS_SHARE) {
  const [overall, leaders] = [keepBest<T>(count, above), keepBest<T>(count, above)];
  let own = keepBest<T>(share, above);

  const best = {
    floor: above,
    offer(item: T, score: number): void {
      overall.offer(item, score);
      own.offer(item, score);
      best.floor = Math.min(overall.floor, own.floor);
    },
    endSeller(): void {
      for (const { item, score } of own.sorted()) leaders.offer(item, score);
      own = keepBest<T>(share, leaders.floor);
      best.floor = Math.min(overall.floor, own.floor);
    },
    sorted(): Scored<T>[] {
      const both = new Map([...overall.sorted(), ...leaders.sorted()].map((entry) => [entry.item, entry]));
      return [...both.values()].sort((a, b) => b.score - a.score);
    },
  };
  return best;
}
