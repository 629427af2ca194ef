import type { Chance } from '../world/chance.ts';
import type { Clock, Timer } from '../world/clock.ts';

type Callback = (...args: unknown[]) => void;

/** Holds a body as it was given. Node's own turns each into a stream, which costs more than the hub's work. */
class TextResponse {
  body: unknown;
  status: number;
  headers: Headers;

  constructor(body: unknown, { status = 200, headers }: ResponseInit = {}) {
    this.body = body;
    this.status = status;
    this.headers = new Headers(headers);
  }
}

/** Puts the process's timers and stray randomness under the seed. */
export function takeOverGlobals(clock: Clock, chance: Chance): void {
  const cancel = (timer?: Timer): void => timer?.cancel();
  Object.assign(globalThis, {
    setTimeout: (run: Callback, delay = 0, ...args: unknown[]) => clock.after(delay, () => run(...args)),
    setInterval: (run: Callback, period: number) => clock.every(period, run),
    clearTimeout: cancel,
    clearInterval: cancel,
  });
  Object.defineProperty(globalThis, 'Response', { value: TextResponse, configurable: true });
  Math.random = chance.fraction;
  AbortSignal.timeout = (delay) => {
    const controller = new AbortController();
    clock.after(delay, () => controller.abort(TIMED_OUT));
    return controller.signal;
  };
}

const TIMED_OUT = new DOMException('The time limit has passed.', 'TimeoutError');
