import type { HubRefusal } from '../../protocol/device-api.ts';
import { CALLERS_PER_SITE, siteOf } from './callers.ts';
import { createTally } from './counting.ts';
import type { Meter } from './meter.ts';
import { busy } from './busy.ts';
import { MEGABYTE, type Limits } from './settings.ts';

export type Bodies = ReturnType<typeof createBodies>;

/** Counts the bytes of request bodies that are still arriving. */
export function createBodies(limits: Limits, meter: Meter) {
  const held = createTally();
  const share = limits.bodyMegabytesPerCaller * MEGABYTE;
  let total = 0;

  function count(caller: string, bytes: number): void {
    const site = siteOf(caller);
    total += bytes;
    held.add(caller, bytes);
    if (site) held.add(site, bytes);
  }

  return {
    /** Returns the refusal if there is no room for them. */
    hold(caller: string, bytes: number): HubRefusal | undefined {
      const site = siteOf(caller);
      if (held.of(caller) + bytes > share || (site && held.of(site) + bytes > share * CALLERS_PER_SITE)) {
        return busy(meter, 'bodyMegabytesPerCaller');
      }
      if (total + bytes > limits.bodyMegabytes * MEGABYTE) return busy(meter, 'bodyMegabytes');
      count(caller, bytes);
      return undefined;
    },

    release: (caller: string, bytes: number): void => count(caller, -bytes),
  };
}
