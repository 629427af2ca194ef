import { startNatsCluster } from '../../test/cluster/nats-cluster.ts';
import { freePort, startHubProcess, type HubProcess, type HubSetup } from '../../test/support/processes.ts';
import { startBalancer } from './balancer.ts';

/** What stands for one hub in a story: two hubs behind one address, on three NATS servers. */
export async function startClusteredHub({ port, args = [] }: HubSetup = {}): Promise<HubProcess> {
  const [cluster, front] = await Promise.all([startNatsCluster(), port ?? freePort()]);
  const shared = [...args, ...cluster.flags(), '--url', `http://127.0.0.1:${front}`];
  const hubs = await Promise.all([startHubProcess({ args: shared }), startHubProcess({ args: shared })]);
  const stopBalancer = await startBalancer(
    front,
    hubs.map((hub) => hub.port),
  );
  return {
    ...hubs[0],
    port: front,
    output: () => hubs.map((hub) => hub.output()).join(''),
    async stop(signal) {
      await Promise.all([stopBalancer(), ...hubs.map((hub) => hub.stop(signal))]);
      await cluster.stop();
    },
  };
}
