import { LRUCache } from 'lru-cache';
import { CALLERS_PER_SITE, siteOf } from './callers.ts';

/** Past this many, the longest-unseen is forgotten, so that new callers cannot use up the memory. */
const REMEMBERED = 50_000;

/** Returns the function that says whether `key` may have one more. A period's whole allowance may be used at once. */
export function createRate(allowance: number, period: number, now: () => number): (key: string) => boolean {
  const buckets = new LRUCache<string, { left: number; at: number }>({ maxSize: REMEMBERED, sizeCalculation: () => 1 });
  return (key) => {
    const at = now();
    let bucket = buckets.get(key);
    if (!bucket) buckets.set(key, (bucket = { left: allowance, at }));
    bucket.left = Math.min(allowance, bucket.left + (Math.max(at - bucket.at, 0) * allowance) / period);
    bucket.at = at;
    if (bucket.left < 1) return false;
    bucket.left--;
    return true;
  };
}

/** A rate for callers, which also holds for their site. One that is over its own uses up nothing of its neighbours'. */
export function createCallerRate(allowance: number, period: number, now: () => number): (caller: string) => boolean {
  const mayCaller = createRate(allowance, period, now);
  const maySite = createRate(allowance * CALLERS_PER_SITE, period, now);
  return (caller) => {
    const site = siteOf(caller);
    return mayCaller(caller) && (!site || maySite(site));
  };
}

/** Sums by key, which take no memory once they are back at zero. */
export function createTally() {
  const sums = new Map<string, number>();
  const of = (key: string): number => sums.get(key) ?? 0;
  return {
    of,
    add(key: string, amount: number): void {
      const sum = of(key) + amount;
      if (sum > 0) sums.set(key, sum);
      else sums.delete(key);
    },
  };
}

type Holder = { once(event: 'close', listener: () => void): unknown };

/** Counts what each key has open at once. */
export function createPlaces(most: number) {
  const taken = createTally();
  return {
    /** The place is held until `holder` closes. */
    take(key: string, holder: Holder): boolean {
      if (taken.of(key) >= most) return false;
      taken.add(key, 1);
      holder.once('close', () => taken.add(key, -1));
      return true;
    },
  };
}

export function createCallerPlaces(most: number) {
  const [callers, sites] = [createPlaces(most), createPlaces(most * CALLERS_PER_SITE)];
  return {
    take(caller: string, holder: Holder): boolean {
      const site = siteOf(caller);
      return callers.take(caller, holder) && (!site || sites.take(site, holder));
    },
  };
}
