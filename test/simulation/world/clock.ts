import { idle } from '../platform/idle.ts';

export const START = Date.UTC(2030, 0, 7, 9);

export interface Timer {
  cancel(): void;
  refresh(): void;
}

export type Clock = ReturnType<typeof createClock>;

/** Virtual time. One event runs at a time, and all that it sets off finishes before the next. */
export function createClock() {
  /** Latest first. */
  const events: { at: number; run(): void }[] = [];
  let now = START;
  let horizon = now;

  function after(delay: number, run: () => void): Timer {
    const event = { at: 0, run };
    function cancel(): void {
      const index = events.indexOf(event);
      if (index >= 0) events.splice(index, 1);
    }
    function enqueue(): void {
      event.at = now + Math.max(0, Math.ceil(delay));
      events.splice(events.findLastIndex(({ at }) => at > event.at) + 1, 0, event);
    }
    enqueue();
    return { cancel, refresh: () => (cancel(), enqueue()) };
  }

  async function runUntil(end: number, isDone: () => boolean): Promise<void> {
    await idle();
    for (let next = events.at(-1); next && next.at <= end && !isDone(); next = events.at(-1)) {
      events.pop();
      now = next.at;
      next.run();
      await idle();
    }
  }

  return {
    now: () => now,
    after,
    sleep: (delay: number) => new Promise<void>((resolve) => after(delay, resolve)),

    /** Fires once in a long wait, or a day would cost 1,440 sweeps of each hub. */
    every(period: number, run: () => void): Timer {
      function tick(): void {
        timer = after(Math.max(period, horizon - now), tick);
        run();
      }
      let timer = after(period, tick);
      return { cancel: () => timer.cancel(), refresh: () => timer.refresh() };
    },

    async pass(time: number): Promise<void> {
      horizon = now + time;
      await runUntil(horizon, () => false);
      now = horizon;
    },

    /** Lets time pass until `work` settles. */
    async finish<T>(work: Promise<T>): Promise<T> {
      let isDone = false;
      const settled = () => (isDone = true);
      work.then(settled, settled);
      await runUntil(now + 600_000, () => isDone);
      if (!isDone) throw new Error('a call hung for ten minutes');
      return work;
    },
  };
}
