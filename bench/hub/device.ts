import { EventEmitter, once } from 'node:events';
import type { Socket } from 'node:net';
import * as ws from 'ws';
import { WebSocket } from 'ws';
import { addressOf, addressUrl } from '../../src/protocol/address.ts';
import { DEVICE_PATH, HubRefusal } from '../../src/protocol/device-api.ts';
import type { HubFrame, Mail, Operation, Params, Pass, Result } from '../../src/protocol/device-api.ts';
import type { Envelope } from '../../src/protocol/envelope.ts';
import { sealingKeyFrom } from '../../src/protocol/keys.ts';
import { newSigner, signedEnvelope, type Signer } from './signing.ts';

// A device with no agent behind it, so that a load leaves the processor to the hub.

const SEALING_KEY = sealingKeyFrom(new Uint8Array(32).fill(1)).did;

const { Sender } = ws as unknown as { Sender: { frame(data: Buffer, options: object): Buffer[] } };

/** Masked and ready for the wire, as the A2A requests are. */
const textFrame = (text: string): Buffer =>
  Buffer.concat(Sender.frame(Buffer.from(text), { fin: true, opcode: 1, mask: true }));

export interface DeviceSetup {
  key?: Signer;
  pass?: Pass;
  headers?: Record<string, string>;
}

export type Device = Awaited<ReturnType<typeof connectDevice>>;

/** Once the socket is gone, every request fails. `events` emits `mail`. */
export async function connectDevice(hubUrl: string, { key = newSigner(), pass, headers }: DeviceSetup = {}) {
  const socket = new WebSocket(hubUrl.replace(/^http/, 'ws') + DEVICE_PATH, { headers });
  let line: Socket;
  socket.once('upgrade', (response) => (line = response.socket));
  const waiting = new Map<number, { resolve(result: never): void; reject(error: Error): void }>();
  const events = new EventEmitter();
  let lastId = 0;

  socket.on('message', (data: Buffer) => {
    const frame = JSON.parse(data.toString()) as HubFrame;
    if ('event' in frame) return void events.emit(frame.event, frame);
    if ('error' in frame) waiting.get(frame.id)?.reject(new HubRefusal(frame.error.code, frame.error.message));
    else waiting.get(frame.id)?.resolve(frame.result as never);
    waiting.delete(frame.id);
  });
  socket.on('close', () => waiting.forEach(({ reject }) => reject(new Error('the socket has closed'))));
  socket.on('error', (error) => events.listenerCount('error') > 0 && events.emit('error', error));

  /** Writes the frame now, and returns the function that sends it. */
  function prepare<Op extends Operation>(op: Op, params: Params<Op>): () => Promise<Result<Op>> {
    const id = ++lastId;
    const frame = textFrame(JSON.stringify({ id, op, params }));
    return () =>
      new Promise((resolve, reject) => {
        if (socket.readyState !== socket.OPEN) return reject(new Error('the socket has closed'));
        waiting.set(id, { resolve, reject });
        line.write(frame);
      });
  }
  const request = <Op extends Operation>(op: Op, params: Params<Op>) => prepare(op, params)();

  const [{ nonce }] = (await once(events, 'challenge')) as [{ nonce: string }];
  const welcome = await request('hello', { device: key.did, sig: key.sign('device', nonce), pass }).catch((error) => {
    socket.terminate();
    throw error;
  });

  return {
    key,
    socket,
    events,
    welcome,
    prepare,
    request,

    publish(address: Signer, state: Partial<Params<'publish'>['state']> = {}) {
      const { revision = 1 } = state;
      const sig = address.sign('address-state', { device: key.did, revision });
      const keys = { signingKey: address.did, sealingKey: SEALING_KEY };
      return request('publish', { state: { ...keys, ...state, revision }, sig });
    },

    /** Takes and acknowledges all that waits. */
    async collect(onMail: (mail: Mail) => void): Promise<void> {
      for (let more = true; more;) {
        const batch = await request('fetch', {});
        for (const { item } of batch.mail) onMail(item);
        if (batch.mail.length > 0) await request('ack', { positions: batch.mail.map(({ position }) => position) });
        more = batch.more;
      }
    },
  };
}

/** Collects whenever the hub rings, one round at a time, as an agent does. */
export function keepCollecting(device: Device, onMail: (mail: Mail) => void): void {
  let running = Promise.resolve();
  let isDue = false;
  device.events.on('mail', () => {
    if (isDue) return;
    isDue = true;
    running = running.then(() => {
      isDue = false;
      return device.collect(onMail);
    });
  });
}

export type Link = Awaited<ReturnType<typeof linkDevices>>;

/** A fresh pair of addresses, for messages from `sender` to `recipient`. */
export async function linkDevices(sender: Device, recipient: Device) {
  const [from, to] = [newSigner(), newSigner()];
  await Promise.all([sender.publish(from, { peer: to.did }), recipient.publish(to, { peer: from.did })]);
  const address = addressOf(to.did);
  const url = addressUrl(recipient.welcome.url, address);
  return {
    sender,
    recipient,
    from,
    to,
    url,
    envelope: (bytes: number) => signedEnvelope(from, address, bytes),
    /** Returns the function that sends it. */
    prepare: (envelope: Envelope) => sender.prepare('send', { url, request: { kind: 'parley.envelope', envelope } }),
  };
}
