import type { IncomingMessage } from 'node:http';
import type { Socket } from 'node:net';
import { WebSocketServer, type WebSocket } from 'ws';
import { DEVICE_PATH, TURNED_AWAY, type HubFrame, type HubRefusal } from '../../protocol/device-api.ts';
import { MAX_REQUEST_BYTES } from '../../protocol/envelope.ts';
import { SECOND } from '../../time/units.ts';
import type { Gate } from '../edge/gate.ts';
import { serveDevice, type ConnectionDependencies } from './connection.ts';
import { createOutlet } from './outlet.ts';

const isLoopbackUrl = (url: string): boolean => /^https?:\/\/(localhost|127(\.\d+){3}|\[::1\])(:\d+)?$/.test(url);

/** A proxy, a tunnel and any web page can all connect from loopback, so the socket's address alone proves nothing. */
function isFromThisComputer({ socket, headers }: IncomingMessage, hubUrl: string): boolean {
  const host = `http://${headers.host}`;
  return (
    /^(::1|(::ffff:)?127\..*)$/.test(socket.remoteAddress ?? '') &&
    isLoopbackUrl(hubUrl) &&
    isLoopbackUrl(host) &&
    (headers.origin ?? host) === host &&
    !headers.forwarded &&
    !headers['x-real-ip'] &&
    !headers['x-forwarded-for']
  );
}

/** Returns the function that closes every device's connection. */
export function acceptDevices(gate: Gate, openRegistration: boolean, dependencies: ConnectionDependencies) {
  const { url, allowances, meter } = dependencies;
  const sockets = new WebSocketServer({ noServer: true, path: DEVICE_PATH, maxPayload: MAX_REQUEST_BYTES });
  const sendOn = createOutlet(meter);

  function turnAway(socket: WebSocket, { code, message }: HubRefusal): void {
    sendOn(socket, { id: TURNED_AWAY, error: { code, message } });
    socket.close(1013, 'Try again later.');
    setTimeout(() => socket.terminate(), SECOND / 4);
  }

  function serve(socket: WebSocket, stream: Socket, caller: string, isLocal: boolean): void {
    const entrance = {
      needsPass: !openRegistration && !isLocal,
      countAttempt: () => (isLocal ? undefined : allowances.registration(caller)),
    };
    const line = {
      entrance,
      send: (frame: HubFrame) => sendOn(socket, frame),
      charge: () => gate.charge(caller),
      keep: () => gate.keep(stream),
    };
    serveDevice(socket, line, dependencies);
  }

  gate.onUpgrade((request, stream, head, refusal) => {
    const [caller, isLocal] = [gate.callerOf(request), isFromThisComputer(request, url)];
    sockets.handleUpgrade(request, stream, head, (socket) => {
      socket.on('error', endOnError);
      if (refusal) turnAway(socket, refusal);
      else serve(socket, stream, caller, isLocal);
    });
  });
  return () => {
    sockets.close();
    for (const socket of sockets.clients) {
      socket.close(1001, 'The hub is stopping.');
      socket.terminate();
    }
  };
}

/** After the close frame that says what was wrong has had time to leave. */
function endOnError(this: WebSocket): void {
  setTimeout(() => this.terminate(), SECOND / 4);
}
