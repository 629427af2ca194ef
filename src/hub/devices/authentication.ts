import type { Context } from 'hono';
import { HubRefusal } from '../../protocol/device-api.ts';
import { signerOf } from '../../protocol/device-http.ts';
import { verify } from '../verify.ts';
import type { Registry } from './registry.ts';

/** Resolves to the registered device that signed an HTTP request. Refuses any other, and a retired one. */
export type Authenticate = (c: Context) => Promise<string>;

export const createAuthentication =
  (registry: Registry, now: () => number): Authenticate =>
  async ({ req }) => {
    const device = signerOf(req.header('authorization') ?? '', req, now(), verify);
    if (device && (await registry.recognises(device))) return device;
    throw new HubRefusal('unknown-device', 'The request is not freshly signed by a registered device.');
  };
