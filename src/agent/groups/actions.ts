import type { Runtime, Step } from '../step.ts';

const load = async () => ({ ...(await import('./planning.ts')), ...(await import('../guests/making.ts')) });

/** An organiser's taps, whose code is loaded when first needed. */
export function groupActions(runtime: Runtime) {
  const tap =
    <Args extends unknown[], T>(
      pick: (all: Awaited<ReturnType<typeof load>>) => (step: Step, ...args: Args) => Promise<T>,
    ) =>
    async (...args: Args): Promise<T> => {
      const work = pick(await load());
      return runtime.step('person', (step) => work(step, ...args));
    };
  return {
    planGroup: tap((all) => all.planGroup),
    newRound: tap((all) => all.newRound),
    pickResult: tap((all) => all.pickResult),
    setDeadline: tap((all) => all.setDeadline),
    nudge: tap((all) => all.nudge),
    withdrawGuestLink: tap((all) => all.withdrawGuestLink),
  };
}
