import { InjectedFailure } from './faults.ts';
import type { Surroundings } from './surroundings.ts';

export interface DiskAccess {
  read<T>(work: () => T): Promise<T>;
  write<T>(work: () => T): Promise<T>;
}

export const never = <T>(): Promise<T> => new Promise(() => undefined);

export type Process = ReturnType<typeof createProcess>;

/** One life of a phone's app or of a hub. Once it is killed, whatever it waits for never comes. */
export function createProcess({ chance, clock, faults }: Surroundings, kind: 'phone' | 'hub', name: string) {
  const mourners: (() => void)[] = [];
  const [slow, fails] = [`${kind} disk is slow`, `${kind} write fails`] as const;
  const [diesBefore, diesAfter] = [`${kind} dies before a write`, `${kind} dies after a write`] as const;

  function kill(): void {
    if (!life.isAlive) return;
    life.isAlive = false;
    for (const mourn of mourners) mourn();
  }

  const strikes = (fault: Parameters<typeof faults.strikes>[0]): boolean =>
    life.isAlive && life.hasStarted && faults.strikes(fault, name);

  const life = {
    isAlive: true,
    hasStarted: false,
    kill,
    onDeath: (mourn: () => void): void => void mourners.push(mourn),

    async read<T>(work: () => T): Promise<T> {
      // Reads far outnumber writes.
      if (chance.odds(0.1) && strikes(slow)) await clock.sleep(chance.between(1, 400));
      return life.isAlive ? work() : never();
    },

    async write<T>(work: () => T): Promise<T> {
      if (strikes(slow)) await clock.sleep(chance.between(1, 400));
      if (strikes(fails)) throw new InjectedFailure('the write failed');
      if (strikes(diesBefore)) kill();
      if (!life.isAlive) return never();
      const result = work();
      if (strikes(diesAfter)) kill();
      return life.isAlive ? result : never();
    },
  };
  return life;
}
