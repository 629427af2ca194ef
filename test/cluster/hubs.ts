import { onTestFinished } from 'vitest';
import { freePort, startHubProcess, type HubSetup } from '../support/processes.ts';

export type RestartableHub = Awaited<ReturnType<typeof restartableHub>>;

/** The built command, which comes back at the same port and is killed after the test. */
export async function restartableHub(setup: HubSetup = {}) {
  let running = await startHubProcess({ port: await freePort(), ...setup });
  const { url, port, data, joinCode } = running;
  onTestFinished(() => running.stop('SIGKILL'));
  return {
    url,
    port,
    data,
    joinCode,
    output: () => running.output(),
    stop: () => running.stop(),
    kill: () => running.stop('SIGKILL'),
    async start(changes: HubSetup = {}): Promise<void> {
      running = await startHubProcess({ ...setup, port, data, ...changes });
    },
  };
}
