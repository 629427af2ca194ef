import { SECOND } from '../../../time/units.ts';
import type { Cells } from './cells.ts';
import type { Place } from './layout.ts';

/** A lease that nobody has renewed for this long may be taken. */
const ABANDONED_AFTER = 8 * SECOND;
/** The holder gives up sooner. Each hub times this on its own, so their clocks need not agree. */
const GOOD_FOR = 6 * SECOND;

export function createLease(cells: Cells, place: Place, me: string) {
  let goodUntil = 0;
  let mine: number | undefined;
  let seen = { revision: 0, at: 0 };

  async function revisionIfFree(): Promise<number | undefined> {
    const { revision, value: holder = me } = await cells.read<string>(place);
    if (revision !== seen.revision) seen = { revision, at: performance.now() };
    return holder === me || performance.now() - seen.at > ABANDONED_AFTER ? revision : undefined;
  }

  const isHeld = (): boolean => performance.now() < goodUntil;

  return {
    isHeld,

    /** Takes or renews it if it can. Resolves to true if it is held now and there was a moment before when it was not. */
    async claim(): Promise<boolean> {
      const revision = mine ?? (await revisionIfFree());
      if (revision === undefined) return false;
      const askedAt = performance.now();
      mine = undefined;
      mine = await cells.write(place, me, { revision });
      if (!mine) {
        goodUntil = 0;
        return false;
      }
      const wasHeld = isHeld();
      goodUntil = askedAt + GOOD_FOR;
      return !wasHeld;
    },

    async release(): Promise<void> {
      const revision = mine;
      [mine, goodUntil] = [undefined, 0];
      if (revision) await cells.write(place, undefined, { revision });
    },
  };
}
