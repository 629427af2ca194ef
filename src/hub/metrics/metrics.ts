import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from 'prom-client';
import type { Meter } from '../edge/meter.ts';
import type { Storage } from '../storage/storage.ts';

const buckets = [0.001, 0.005, 0.01, 0.025, 0.05, 0.1, 0.5, 2, 10];

/** A fixed few, since a path can hold an address, a handle or a code. */
const AREAS: [RegExp, string][] = [
  [/^\/(a\/\w+\/files|api\/v1\/(peer-)?files)/, 'files'],
  [/^\/a\//, 'address'],
  [/^\/api\//, 'api'],
  [/^\/healthz/, 'health'],
];
const areaOf = (path = ''): string => AREAS.find(([pattern]) => pattern.test(path))?.[1] ?? 'other';

function createMeter(registry: Registry, storage: Storage): Meter {
  const about = (name: string, help: string) => ({ name: `parley_${name}`, help, registers: [registry] });
  const refusals = new Counter({ ...about('limit_refusals_total', 'Refusals at a limit.'), labelNames: ['limit'] });
  const queued = new Counter({ ...about('messages_queued_total', 'Messages written.'), labelNames: ['queue'] });
  const http = new Histogram({
    ...about('http_request_seconds', 'HTTP requests, until the answer has gone.'),
    labelNames: ['area', 'status'],
    buckets,
  });
  const frames = new Histogram({
    ...about('device_request_seconds', 'Requests over a device’s WebSocket.'),
    labelNames: ['operation', 'outcome'],
    buckets,
  });
  const open = {
    connection: new Gauge(about('connections', 'Open connections of every kind.')),
    device: new Gauge(about('device_connections', 'Connections on which a device has signed in.')),
  };
  const stored: Gauge = new Gauge({
    ...about('stored_bytes', 'All that is stored, files included.'),
    collect: async () => stored.set(await storage.usedBytes().catch(() => NaN)),
  });

  return {
    refused: (limit) => refusals.inc({ limit }),
    queued: (queue) => queued.inc({ queue }),
    httpRequest({ url }, response) {
      const end = http.startTimer({ area: areaOf(url) });
      response.once('close', () => end({ status: response.headersSent ? response.statusCode : 'none' }));
    },
    deviceRequest(operation) {
      const end = frames.startTimer({ operation });
      return (outcome) => void end({ outcome });
    },
    opened(what, holder) {
      open[what].inc();
      holder.once('close', () => open[what].dec());
    },
  };
}

/** On a port of its own, so that no proxy for the hub makes it public. */
export async function serveMetrics(port: number, host: string, storage: Storage) {
  const registry = new Registry();
  const meter = createMeter(registry, storage);
  const server = createServer((request, response) => {
    if (request.url !== '/metrics') return void response.writeHead(404).end();
    registry.metrics().then(
      (text) => response.writeHead(200, { 'content-type': registry.contentType }).end(text),
      () => response.writeHead(500).end(),
    );
  });
  await once(server.listen(port, host), 'listening');
  collectDefaultMetrics({ register: registry });
  return {
    meter,
    port: (server.address() as AddressInfo).port,
    close: (): void => server.close().closeAllConnections(),
  };
}
