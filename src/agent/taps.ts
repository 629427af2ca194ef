import type { Runtime, Step } from './step.ts';

/** Turns a function of a step into one of the agent's methods, which is the person's doing. */
export const tapsOn =
  (runtime: Runtime) =>
  <Args extends unknown[], T>(work: (step: Step, ...args: Args) => Promise<T>) =>
  (...args: Args): Promise<T> =>
    runtime.step('person', (step) => work(step, ...args));
