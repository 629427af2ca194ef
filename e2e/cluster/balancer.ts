import { once } from 'node:events';
import { connect, createServer, type Socket } from 'node:net';
import { pipeline } from 'node:stream';

/** Deals out connections in turn. WebSockets have their own turn, so two phones always land on different hubs. */
export async function startBalancer(port: number, targets: number[]) {
  const turns = { sockets: 0, requests: 0 };
  const open = new Set<Socket>();
  const server = createServer((client) => {
    open.add(client);
    client.on('error', () => undefined).once('close', () => open.delete(client));
    client.once('data', (first) => {
      const turn = /^upgrade: websocket/im.test(first.toString('latin1')) ? turns.sockets++ : turns.requests++;
      const hub = connect(targets[turn % targets.length] ?? 0, '127.0.0.1');
      hub.write(first);
      pipeline(client, hub, client, () => undefined);
    });
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return async (): Promise<void> => {
    for (const client of open) client.destroy();
    await once(server.close(), 'close');
  };
}
