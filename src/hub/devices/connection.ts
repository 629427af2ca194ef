import { randomBytes } from 'node:crypto';
import type { Logger } from 'pino';
import type { WebSocket } from 'ws';
import * as z from 'zod/mini';
import {
  deviceFrameSchema,
  HubRefusal,
  operations,
  type HubFrame,
  type Operation,
  type Params,
  type Result,
} from '../../protocol/device-api.ts';
import { failedField } from '../../protocol/fields.ts';
import { SECOND } from '../../time/units.ts';
import { parseJson, TooDeep } from '../edge/json.ts';
import type { Meter } from '../edge/meter.ts';
import { busy } from '../edge/busy.ts';
import type { Limits } from '../edge/settings.ts';
import { LIMITS } from '../limits.ts';
import { HUB_FAILED, hubFull } from '../refusals.ts';
import type { Inboxes } from '../relay/inboxes.ts';
import { StorageFull } from '../storage/storage.ts';
import { verify } from '../verify.ts';
import type { Allowances } from './allowances.ts';
import type { DeviceOperations } from './operations.ts';
import type { DeviceRecord, Entrance, Registry } from './registry.ts';

export interface ConnectionDependencies {
  url: string;
  registry: Registry;
  inboxes: Inboxes;
  handlers: DeviceOperations;
  allowances: Allowances;
  limits: Limits;
  meter: Meter;
  now: () => number;
  log: Logger;
}

/** What the endpoint knows of one connection. */
export interface Line {
  entrance: Entrance;
  send(frame: HubFrame): void;
  /** Counts a request against the caller, and returns the refusal if it is one too many. */
  charge(): HubRefusal | undefined;
  /** From now on the connection keeps its place, however crowded the hub. */
  keep(): void;
}

/** Devices ping every 25 s, and a browser may slow a hidden tab's timers to once a minute. */
const SILENCE_LIMIT = 150 * SECOND;
const MAX_HELLO_BYTES = 4096;

const frameSchema = z.compile(deviceFrameSchema);
const paramSchemas = new Map(
  Object.entries(operations).map(([op, { params }]) => [op, z.compile(params as z.ZodMiniType)]),
);

/** The frame, or why it is none. */
function readFrame(data: Buffer) {
  try {
    return z.parse(frameSchema, parseJson(data));
  } catch (error) {
    return error instanceof TooDeep ? error.message : 'Expected {id, op, params} as JSON.';
  }
}

export function serveDevice(socket: WebSocket, line: Line, dependencies: ConnectionDependencies): void {
  const { url, registry, inboxes, handlers, allowances, limits, meter, now, log } = dependencies;
  const { send } = line;
  const nonce = randomBytes(16).toString('base64url');
  let deadline = setTimeout(() => socket.terminate(), limits.greetingSeconds * SECOND);
  let signedIn: { device: string; record: DeviceRecord } | undefined;
  let inFlight = 0;
  let hasRung = false;

  /** Once is enough until the device has come for its mail. */
  function ring(): void {
    if (!hasRung) send({ event: 'mail' });
    hasRung = true;
  }

  async function hello(params: Params<'hello'>): Promise<Result<'hello'>> {
    const { device } = params;
    if (!verify('device', nonce, params.sig, device)) {
      throw new HubRefusal('bad-signature', 'The hello is not signed by the device’s key.');
    }
    const record = await registry.admit(params, line.entrance);
    if (signedIn || socket.readyState !== socket.OPEN) throw new HubRefusal('bad-request', 'Say hello only once.');
    allowances.connection(device, socket);
    meter.opened('device', socket);
    line.keep();
    signedIn = { device, record };
    clearTimeout(deadline);
    deadline = setTimeout(() => socket.terminate(), SILENCE_LIMIT);
    socket.once('close', inboxes.watch(device, ring));
    return { url, revision: record.revision };
  }

  function perform(name: string, params: unknown): Promise<unknown> {
    if (inFlight > LIMITS.requestsInFlight) throw busy(meter, 'requestsInFlight');
    // The device first, so that one gone wild does not use up what its neighbours share.
    if (signedIn) allowances.request(signedIn.device);
    const refusal = line.charge();
    if (refusal) throw refusal;
    const schema = paramSchemas.get(name);
    if (!schema) throw new HubRefusal('bad-request', 'This hub has no such operation.');
    const op = name as Operation;
    const parsed = z.safeParse(schema, params);
    if (!parsed.success) throw new HubRefusal('bad-request', `The field "${failedField(parsed.error)}" is wrong.`);
    if (op === 'hello') return hello(parsed.data as Params<'hello'>);
    if (!signedIn) throw new HubRefusal('bad-request', 'Say hello first.');
    deadline.refresh();
    if (op === 'fetch') hasRung = false;
    // Only a new hello renews what the hub keeps for it.
    if (op === 'ping' && registry.isDue(signedIn.record)) socket.close(1012, 'Connect again.');
    return handlers[op](signedIn.device, parsed.data as never);
  }

  function describe(error: unknown): { code: string; message: string } {
    const refusal = error instanceof StorageFull ? hubFull(log) : error;
    if (refusal instanceof HubRefusal) return { code: refusal.code, message: refusal.message };
    log.error({ err: error }, 'a device request failed');
    return HUB_FAILED;
  }

  async function answer({ id, op, params }: z.output<typeof frameSchema>): Promise<void> {
    const finish = meter.deviceRequest(paramSchemas.has(op) ? op : 'unknown');
    inFlight++;
    try {
      send({ id, result: await perform(op, params) });
      finish('ok');
    } catch (thrown) {
      const error = describe(thrown);
      send({ id, error });
      finish(error.code);
      if (error.code === 'hub-busy') holdOff();
    } finally {
      inFlight--;
    }
  }

  /** Even refusing takes work, so a device that will not stop is not listened to for a moment. */
  function holdOff(): void {
    if (socket.isPaused) return;
    socket.pause();
    setTimeout(() => socket.resume(), SECOND / 4);
  }

  socket.on('message', (data: Buffer) => {
    if (socket.readyState !== socket.OPEN) return;
    if (!signedIn && data.length > MAX_HELLO_BYTES) return socket.close(1009, 'Say hello first.');
    const frame = readFrame(data);
    if (typeof frame === 'string') socket.close(1007, frame);
    else void answer(frame);
  });
  socket.once('close', () => clearTimeout(deadline));
  send({ event: 'challenge', nonce, time: now() });
}
