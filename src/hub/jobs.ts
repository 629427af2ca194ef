import { randomUUID } from 'node:crypto';
import type { Logger } from 'pino';
import { DAY } from '../time/units.ts';
import type { Storage } from './storage/storage.ts';
import { createTurns, type Turn } from './turns.ts';

interface Dependencies {
  storage: Storage;
  now: () => number;
  log: Logger;
}

const MARK_LIFETIME = 400 * DAY;

/** Background work that survives a restart, or the death of the hub that began it. `prefix` is one word and a dot. */
export function createJobs(prefix: string, turn: Turn, { storage: { queues, duties }, now, log }: Dependencies) {
  async function takeTurn(id: string): Promise<number | undefined> {
    // Read first, so that a mark made during the turn outlives it.
    const marks = (await queues.read(prefix + id, 100)).map(({ position }) => position);
    const next = await turn(id);
    const spent = next === undefined ? marks : marks.slice(0, -1);
    if (spent.length > 0) await queues.remove(prefix + id, spent);
    return next;
  }

  const turns = createTurns(prefix, takeTurn, { duties, now, log });

  return {
    ...turns,

    /** Once this resolves, the job will run even if the hub restarts. */
    async start(id: string): Promise<void> {
      await queues.append(prefix + id, { tag: id, id: randomUUID(), value: true, expiresAt: now() + MARK_LIFETIME });
      void turns.run(id);
    },
  };
}
