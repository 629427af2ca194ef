import { natsVersion, startNatsCluster } from '../../test/cluster/nats-cluster.ts';
import { startHubProcess } from '../../test/support/processes.ts';
import { cpuTimeOf } from '../hub/load.ts';

/** Microseconds of processor time, over both hubs and over all three servers. */
export interface Cpu {
  hub: number;
  nats: number;
}

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

export type Rig = Awaited<ReturnType<typeof startRig>>;

/** Two hubs on three NATS servers, with the means to see what they use. */
export async function startRig() {
  console.log(natsVersion());
  const cluster = await startNatsCluster();
  const settings = cluster.settings();
  const args = [...cluster.flags(settings.natsName), '--url', 'https://hub.example'];
  const start = () => startHubProcess({ args: [...args, '--open-registration', '--trust-proxy', 'loopback'] });
  const hubs = await Promise.all([start(), start()]);
  process.once('exit', () => hubs.forEach((hub) => void hub.stop('SIGKILL')));
  const first = cluster.nodes[0]!;
  const cpuNow = (): Cpu => ({
    hub: sum(hubs.map(({ pid }) => cpuTimeOf(pid))),
    nats: sum(cluster.nodes.map((node) => cpuTimeOf(node.pid()))),
  });

  return {
    settings,
    urls: hubs.map(({ port }) => `http://127.0.0.1:${port}`),
    liveHeap: first.liveHeap,

    async cpuForEach(count: number, work: () => Promise<unknown>): Promise<Cpu> {
      const before = cpuNow();
      await work();
      const after = cpuNow();
      return { hub: (after.hub - before.hub) / count, nats: (after.nats - before.nats) / count };
    },

    /** In one copy. */
    async stored(): Promise<{ bytes: number; cells: number }> {
      const states = (await first.streams())
        .filter(({ name }) => /-(records|queues)-/.test(name))
        .map(({ state }) => state);
      return { bytes: sum(states.map(({ bytes }) => bytes)), cells: sum(states.map(({ messages }) => messages)) };
    },
  };
}
