import { once } from 'node:events';
import { connect, createServer, type AddressInfo, type Socket } from 'node:net';
import { onTestFinished } from 'vitest';

/** The payloads of WebSocket frames, without the mask that hides a client's from a plain search. */
function payloadsOf(frames: Buffer): Buffer {
  const payloads: Uint8Array[] = [];
  for (let at = 0; at + 2 <= frames.length;) {
    if (frames.readUInt8(at) & 0x40) throw new Error('a compressed frame cannot be searched');
    const second = frames.readUInt8(at + 1);
    let length = second & 0x7f;
    at += 2;
    if (length === 126) [length, at] = [frames.readUInt16BE(at), at + 2];
    else if (length === 127) [length, at] = [Number(frames.readBigUInt64BE(at)), at + 8];
    const mask = second & 0x80 ? frames.subarray(at, (at += 4)) : undefined;
    payloads.push(frames.subarray(at, (at += length)).map((byte, index) => byte ^ (mask?.[index % 4] ?? 0)));
  }
  return Buffer.concat(payloads);
}

function readable(stream: Buffer): Buffer {
  const bodyStart = stream.indexOf('\r\n\r\n') + 4;
  const head = stream.subarray(0, bodyStart);
  return /upgrade: websocket/i.test(head.toString())
    ? Buffer.concat([head, payloadsOf(stream.subarray(bodyStart))])
    : stream;
}

/** Passes TCP on to a loopback port, and keeps every byte of both directions. */
export async function recordingProxy(targetPort: number) {
  const streams: Buffer[][] = [];
  const sockets: Socket[] = [];

  function relay(from: Socket, to: Socket): void {
    const chunks: Buffer[] = [];
    streams.push(chunks);
    sockets.push(from);
    from.on('data', (chunk: Buffer) => chunks.push(chunk)).on('error', () => to.destroy());
    from.setNoDelay().pipe(to);
  }

  const server = createServer((client) => {
    const target = connect(targetPort, '127.0.0.1');
    relay(client, target);
    relay(target, client);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  return {
    host,
    url: `http://${host}`,
    traffic: (): Buffer => Buffer.concat(streams.map((chunks) => readable(Buffer.concat(chunks)))),
  };
}
