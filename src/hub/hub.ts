import { getRequestListener } from '@hono/node-server';
import { MINUTE } from '../time/units.ts';
import { hubConfigSchema } from './config.ts';
import { acceptDevices } from './devices/endpoint.ts';
import { openEdge } from './edge/edge.ts';
import type { HubOptions } from './options.ts';
import { hubRoutes } from './routes.ts';
import { createServices, loadSecrets } from './services.ts';

export interface Hub {
  url: string;
  port: number;
  joinCode: string;
  metricsPort?: number;
  /** Requests under way get `grace` to finish. */
  close(grace?: number): Promise<void>;
}

export async function startHub(options: HubOptions): Promise<Hub> {
  const config = hubConfigSchema.parse(options.config ?? {});
  const secrets = await loadSecrets(options);
  const edge = await openEdge({ ...options, config });
  // It is listening now, so nothing is awaited until the handlers are in place.
  const { port, gate, storage } = edge;
  const services = createServices(options, config, edge, secrets);
  const { url, connection, forwarder, pusher, a2a, directory, search, http } = services;
  const closeDevices = acceptDevices(gate, options.openRegistration ?? false, connection);
  gate.onRequest(getRequestListener(hubRoutes(services, options).fetch));

  await Promise.all([forwarder.resume(), pusher.resume(), a2a.resume()]);
  const sweeper = setInterval(() => {
    storage.sweep().catch((error: unknown) => options.log.error({ err: error }, 'deleting expired data failed'));
  }, MINUTE);

  return {
    url,
    port,
    joinCode: secrets.joinCode,
    metricsPort: edge.metricsPort,
    async close(grace) {
      clearInterval(sweeper);
      directory.stop();
      closeDevices();
      await edge.close(grace);
      await Promise.all([forwarder.stop(), pusher.stop(), a2a.stop(), search.stop(), http.close()]);
      await storage.close();
    },
  };
}
