import type { Logger } from 'pino';
import { startHub } from '../../../src/hub/hub.ts';
import { InjectedFailure } from './faults.ts';
import { createHubDisk } from './hub-disk.ts';
import { createProcess, type Process } from './process.ts';
import type { Surroundings } from './surroundings.ts';

export const JOIN_CODE = 'simulated';

export type Hub = ReturnType<typeof createHub>;

/** A machine that runs the real hub, and starts it again a moment after it dies. */
export function createHub(surroundings: Surroundings, name: string) {
  const { chance, clock, trace, surprises } = surroundings;
  const host = `${name}.example`;
  const now = (): number => clock.now() + hub.clockError;
  const error = ({ err }: { err: unknown }) => err instanceof InjectedFailure || surprises.push(err);
  const log = { error, warn: error, info: () => undefined } as unknown as Logger;
  let life: Process | undefined;

  async function start(): Promise<void> {
    if (life?.isAlive || hub.isClosedForGood) return;
    const mine = (life = createProcess(surroundings, 'hub', name));
    trace.note(name, 'starts');
    const options = { host, port: 443, url: hub.url, allowedHosts: [], joinCode: JOIN_CODE, now, log };
    const running = await startHub({ ...options, storage: hub.disk.open(mine) });
    mine.hasStarted = true;
    mine.onDeath(() => {
      // With its disk gone from under it, closing can only drop its sockets and timers.
      void running.close();
      clock.after(chance.between(50, 3000), () => void start());
    });
  }

  const hub = {
    name,
    url: `https://${host}`,
    clockError: 0,
    isClosedForGood: false,
    disk: createHubDisk(now),
    start,
    kill: (): void => life?.kill(),
    loseDisk(): void {
      trace.note(name, 'has an empty disk');
      hub.kill();
      hub.disk = createHubDisk(now);
    },
  };
  return hub;
}
