import { DAY } from '../../time/units.ts';
import { ABANDONED_AFTER, LIMITS } from '../limits.ts';
import type { Records } from '../storage/storage.ts';
import { deviceMoved, type Retirement } from './retirement.ts';

const MONTH = 30 * DAY;

interface Lineage {
  latest: string;
  /** When that one first signed in. */
  since: number;
  /** When the last few successors came. */
  times: number[];
}

/** The devices that were restored from one another form a lineage, named after the first. Only the latest is live. */
export function createSuccession(records: Records, retirement: Retirement, now: () => number) {
  const keyOf = (lineage: string): string => `lineage.${lineage}`;

  return {
    /** Each successor has fresh quotas, while what the retired ones stored is still there. */
    async hasRoom(lineage: string, device: string): Promise<boolean> {
      const { latest, times = [] } = (await records.get<Lineage>(keyOf(lineage)))?.value ?? {};
      return latest === device || times.filter((time) => time > now() - MONTH).length < LIMITS.successorsPerMonth;
    },

    /** Retires before it writes, so that a failure in between leaves no device live and forgotten. */
    async pass(lineage: string, device: string, since?: number): Promise<void> {
      for (;;) {
        const { value: known, revision = 0 } = (await records.get<Lineage>(keyOf(lineage))) ?? {};
        if (known?.latest === device) return;
        if (known && since && since < known.since) {
          await retirement.retire(device);
          throw deviceMoved();
        }
        if (known) await retirement.retire(known.latest);
        const value = {
          latest: device,
          since: since ?? now(),
          times: [...(known?.times ?? []), now()].slice(-LIMITS.successorsPerMonth),
        };
        if (await records.put(keyOf(lineage), value, { revision, expiresAt: now() + ABANDONED_AFTER })) return;
      }
    },
  };
}
