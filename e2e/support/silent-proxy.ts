import { once } from 'node:events';
import { connect, createServer, type AddressInfo } from 'node:net';

/** A way to a loopback port whose WebSockets can die as a phone's do: no bytes pass, and neither end is told. */
export async function startSilentProxy(targetPort: number) {
  const sockets: { isSilent: boolean }[] = [];
  let isMuted = false;
  let swallowed = 0;

  const server = createServer({ allowHalfOpen: true }, (phone) => {
    const hub = connect(targetPort, '127.0.0.1');
    const state = { isSilent: false };
    phone.once('data', (request) => {
      if (!/^upgrade: websocket/im.test(request.toString())) return;
      state.isSilent = isMuted;
      sockets.push(state);
    });
    for (const [from, to] of [
      [phone, hub],
      [hub, phone],
    ] as const) {
      from.unref();
      from.on('data', (bytes) => (state.isSilent ? (swallowed += bytes.length) : to.write(bytes)));
      for (const ending of ['end', 'error']) from.on(ending, () => state.isSilent || to.end());
    }
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    /** Bytes lost since the sockets last went silent. */
    swallowed: () => swallowed,
    /** Silences the open sockets for good, and new ones until `admitNewSockets`. */
    goSilent(): void {
      isMuted = true;
      swallowed = 0;
      for (const socket of sockets) socket.isSilent = true;
    },
    admitNewSockets(): void {
      isMuted = false;
    },
  };
}
