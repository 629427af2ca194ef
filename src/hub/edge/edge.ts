import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import type { Logger } from 'pino';
import type { HubConfig } from '../config.ts';
import { drain } from '../drain.ts';
import type { Storage } from '../storage/storage.ts';
import { createGate } from './gate.ts';
import { NO_METER } from './meter.ts';
import { DEFAULT_LIMITS } from './settings.ts';
import { withinSpace } from './space.ts';

interface Options {
  host: string;
  port: number;
  config: HubConfig;
  storage: Storage;
  now: () => number;
  log: Logger;
}

async function openMetrics({ config: { metrics }, storage }: Options) {
  if (!metrics) return undefined;
  const { serveMetrics } = await import('../metrics/metrics.ts');
  return serveMetrics(metrics.port, metrics.host ?? '127.0.0.1', storage).catch((error: NodeJS.ErrnoException) => {
    throw new Error(`The metrics port, ${metrics.port}, cannot be opened (${error.code}). Change --metrics-port.`);
  });
}

export type Edge = Awaited<ReturnType<typeof openEdge>>;

/** Starts listening, with the operator's limits around the connections and the storage. */
export async function openEdge(options: Options) {
  const { config, now, log } = options;
  const { limits = DEFAULT_LIMITS, trustProxy = [] } = config;
  const metrics = await openMetrics(options);
  const meter = metrics?.meter ?? NO_METER;
  const gate = createGate({ limits, trustProxy, meter, now, log });
  const { server } = gate;
  await once(server.listen(options.port, options.host), 'listening').catch((error: unknown) => {
    metrics?.close();
    throw error;
  });

  return {
    port: (server.address() as AddressInfo).port,
    metricsPort: metrics?.port,
    gate,
    storage: withinSpace(options.storage, limits, meter, now),
    limits,
    meter,
    /** Requests under way get `grace` to finish. */
    async close(grace?: number): Promise<void> {
      metrics?.close();
      const closed = once(server.close(), 'close');
      if (grace) await drain(server, closed, grace);
      server.closeAllConnections();
      await closed;
    },
  };
}
