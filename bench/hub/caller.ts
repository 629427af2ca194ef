import { once } from 'node:events';
import { connect } from 'node:net';
import { relayCall } from '../../src/protocol/a2a.ts';
import type { Envelope } from '../../src/protocol/envelope.ts';

/** The bytes of the A2A request by which one hub passes an envelope to another. */
export function requestFor(url: string, envelope: Envelope, more: Record<string, string>): Buffer {
  const { host, pathname } = new URL(url);
  const { headers, body } = relayCall({ kind: 'parley.envelope', envelope }, envelope.id);
  const lines = Object.entries({ host, ...headers, ...more, 'content-length': body.length }).map(
    ([name, value]) => `${name}: ${value}\r\n`,
  );
  return Buffer.from(`POST ${pathname} HTTP/1.1\r\n${lines.join('')}\r\n${body}`);
}

/** One kept-alive connection with one request at a time. Node's own clients would cost as much as the server. */
export async function connectCaller(port: number) {
  const socket = connect({ port, host: '127.0.0.1', noDelay: true }).setEncoding('latin1');
  await once(socket, 'connect');
  let received = '';
  let waiting: { resolve(response: string): void; reject(error: Error): void } | undefined;
  socket.on('data', (text: string) => {
    received += text;
    const start = received.indexOf('\r\n\r\n') + 4;
    const length = Number(/content-length: (\d+)/i.exec(received)?.[1]);
    if (start < 4 || received.length < start + length) return;
    waiting?.resolve(received);
    received = '';
  });
  socket.on('error', (error) => waiting?.reject(error));
  return {
    call: (request: Buffer) =>
      new Promise<string>((resolve, reject) => {
        waiting = { resolve, reject };
        socket.write(request);
      }),
    close: () => socket.destroy(),
  };
}
