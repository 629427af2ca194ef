import type { Logger } from 'pino';
import { HOUR, SECOND } from '../time/units.ts';
import type { Duties } from './storage/storage.ts';

export interface TurnDependencies {
  duties: Duties;
  now: () => number;
  log: Logger;
}

/** Does what is due. Resolves to when it is next needed, or to undefined if nothing is left. */
export type Turn = (id: string) => Promise<number | undefined>;

const AFTER_FAILURE = 10 * SECOND;

/** Works on the queues under `prefix`. Each gets one turn at a time among all hubs, and none waits for another. */
export function createTurns(prefix: string, turn: Turn, { duties, now, log }: TurnDependencies) {
  const timers = new Map<string, ReturnType<typeof setTimeout>>();
  const running = new Map<string, Promise<void>>();
  const waiting = new Map<string, Promise<void>>();
  let isStopped = false;

  /** Never rejects. Callers who come during a turn share the next one. */
  const run = (id: string): Promise<void> => duties.call(prefix + id);

  function runHere(id: string): Promise<void> {
    const shared = waiting.get(id);
    if (shared) return shared;
    const next = (running.get(id) ?? Promise.resolve()).then(async () => {
      waiting.delete(id);
      clearTimeout(timers.get(id));
      timers.delete(id);
      if (isStopped) return;
      const again = await turn(id).catch((error: unknown) => {
        log.error({ err: error, work: prefix }, 'background work failed');
        return now() + AFTER_FAILURE;
      });
      if (again !== undefined && !isStopped) runAt(id, again);
      if (running.get(id) === next) running.delete(id);
    });
    waiting.set(id, next);
    running.set(id, next);
    return next;
  }

  /** Through `run`, because another hub may be in charge by then. */
  function runAt(id: string, time: number): void {
    const wake = () => {
      timers.delete(id);
      void run(id);
    };
    timers.set(id, setTimeout(wake, Math.min(Math.max(time - now(), 0), HOUR)));
  }

  return {
    run,

    resume: () => duties.assume(prefix, (queue) => runHere(queue.slice(prefix.length))),

    async stop(): Promise<void> {
      isStopped = true;
      timers.forEach(clearTimeout);
      await Promise.all(running.values());
    },
  };
}
