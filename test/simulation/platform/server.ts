// Stands in for node:http, @hono/node-server and ws, so that the real `startHub` listens inside this process.

import { EventEmitter } from 'node:events';

export interface Call {
  method: string;
  headers?: Record<string, string>;
  body?: string;
}

export interface Answer {
  status: number;
  body: string;
}

/** By host name. Emits `request` with a URL, a call and a callback, and `upgrade` with the hub's end of a socket. */
export const listening = new Map<string, EventEmitter>();

const socket = { remoteAddress: '203.0.113.2' };

/** Makes a call look like Node's request. Its body comes as soon as someone listens for the end. */
function incomingFrom({ url, method, headers, body = '' }: Call & { url: string }) {
  const bytes = Buffer.from(body);
  const incoming = new EventEmitter().on('newListener', (event) => {
    if (event === 'end') queueMicrotask(() => incoming.emit('data', bytes) && incoming.emit('end'));
  });
  return Object.assign(incoming, { url, method, socket, headers: { ...headers, 'content-length': `${bytes.length}` } });
}

export function createServer() {
  const [network, server] = [new EventEmitter(), new EventEmitter()];
  network.on('request', (call, respond) => server.emit('request', incomingFrom(call), respond));
  network.on('upgrade', (request, hubEnd) => server.emit('upgrade', request, hubEnd));
  let name = '';
  return Object.assign(server, {
    listen(_port: number, host: string) {
      listening.set((name = host), network);
      queueMicrotask(() => server.emit('listening'));
      return server;
    },
    address: () => ({ port: 443 }),
    close: () => (listening.delete(name), server),
    closeAllConnections: () => undefined,
  });
}

export const getRequestListener =
  (fetch: (request: object, bindings: object) => Answer | Promise<Answer>) =>
  async (incoming: ReturnType<typeof incomingFrom>, respond: (answer: Answer) => void) => {
    const { url, method, headers } = incoming;
    respond(await fetch({ url, method, headers: new Headers(headers) }, { incoming }));
  };

export class WebSocketServer {
  clients = new Set<unknown>();

  handleUpgrade<Socket>(_request: unknown, socket: Socket, _head: unknown, done: (socket: Socket) => void): void {
    this.clients.add(socket);
    done(socket);
  }

  close(): void {}
}
