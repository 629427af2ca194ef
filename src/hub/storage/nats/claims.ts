import { setTimeout as sleep } from 'node:timers/promises';
import { digest, type Layout, type Place } from './layout.ts';
import { retrying } from './retrying.ts';

/**
 * An old server refuses the loser of a race only after replicating its write, and a replica that restarts then
 * miscounts such writes and drifts from the others. So races are settled first in a stream that holds nothing of value.
 * Returns the function that resolves to whether the cell is still at `revision`, with no other write on its way.
 */
export function createClaims({ js, claims }: Layout, revisionAt: (place: Place) => Promise<number>) {
  return async (place: Place, revision: number): Promise<boolean> => {
    if (!claims) return true;
    const msgID = digest(`${place.subject} ${revision}`);
    for (let wait = 2; ; wait = Math.min(wait * 2, 200)) {
      const { duplicate } = await retrying(() => js.publish(`${claims.root}.claim`, undefined, { msgID }));
      // The server checks any other revision itself, before it replicates.
      if (!duplicate) return revision !== 0 || (await revisionAt(place)) === 0;
      if ((await revisionAt(place)) !== revision) return false;
      await sleep(wait);
    }
  };
}
