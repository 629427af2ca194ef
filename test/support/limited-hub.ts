import { once } from 'node:events';
import { connect } from 'node:net';
import { pino } from 'pino';
import { onTestFinished } from 'vitest';
import { connectDevice, linkDevices, type DeviceSetup, type Link } from '../../bench/hub/device.ts';
import type { Limits } from '../../src/hub/edge/settings.ts';
import type { HubOptions } from '../../src/hub/options.ts';
import { createWorld } from './world.ts';

/** As a proxy on this computer would name a caller. */
export const from = (caller: string) => ({ 'x-forwarded-for': caller });

/** "ok", or the code of the refusal. */
export const outcomeOf = (work: Promise<unknown>): Promise<string> =>
  work.then(
    () => 'ok',
    (error: { code?: string; message: string }) => error.code ?? error.message,
  );

export async function sendOn(link: Link, bytes = 100): Promise<string> {
  const reply = await link.prepare(link.envelope(bytes))();
  return reply.kind === 'parley.refused' ? reply.code : 'taken';
}

/** A real hub with some limits lowered, and bare devices to press on them. */
export async function limitedHub(limits: Partial<Limits>, { config, ...options }: Partial<HubOptions> = {}) {
  const world = createWorld();
  const log = pino({ level: 'silent' });
  const hub = await world.hub({ log, openRegistration: true, config: { ...config, limits }, ...options });
  const local = `http://127.0.0.1:${hub.port}`;
  const device = (setup?: DeviceSetup) => connectDevice(local, setup);

  return {
    world,
    hub,
    local,
    device,
    pair: async () => linkDevices(await device(), await device()),
    status: async (path: string, headers = {}) => (await fetch(local + path, { headers })).status,

    /** A bare connection. `ended` resolves to all that the hub said before it hung up. */
    async dial(text = '') {
      const socket = connect(hub.port, '127.0.0.1').on('error', () => undefined);
      onTestFinished(() => void socket.destroy());
      let heard = '';
      socket.on('data', (data: Buffer) => (heard += data.toString()));
      const ended = new Promise<string>((resolve) => socket.once('close', () => resolve(heard)));
      await once(socket, 'connect');
      socket.write(text);
      return { socket, ended };
    },
  };
}
