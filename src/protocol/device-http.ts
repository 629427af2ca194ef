import * as z from 'zod/mini';
import { HubRefusal } from './device-api.ts';
import { sign, type KeyPair, type Verify } from './keys.ts';
import { MAX_CLOCK_SKEW } from './envelope.ts';

// What is too large for a frame of the WebSocket goes over HTTP.

export const API_PATH = '/api/v1';
export const FEED_PATH = `${API_PATH}/feed`;

export type Bytes = Uint8Array<ArrayBuffer>;

export interface HttpRequest {
  method: 'GET' | 'POST' | 'PUT' | 'DELETE';
  headers?: Record<string, string>;
  body?: Bytes | string;
  signal?: AbortSignal;
}

/** The part of the standard `fetch` that is used. */
export type Fetch = (
  url: string,
  request: HttpRequest,
) => Promise<{ status: number; arrayBuffer(): Promise<ArrayBuffer> }>;

interface Target {
  method: string;
  path: string;
}

/** A signature and not a session, so that it outlives a hub's restart and needs no socket in a worker. */
export const authorization = (key: KeyPair, { method, path }: Target, at: number): string =>
  `Parley ${key.did} ${at} ${sign('device-http', { method, path, at }, key)}`;

/** The device that signed this request just now, if one did. */
export function signerOf(header: string, { method, path }: Target, now: number, verify: Verify): string | undefined {
  const [, device = '', time, sig = ''] = /^Parley (\S+) (\d{1,15}) (\S+)$/.exec(header) ?? [];
  const at = Number(time);
  const isFresh = Math.abs(now - at) <= MAX_CLOCK_SKEW;
  return isFresh && verify('device-http', { method, path, at }, sig, device) ? device : undefined;
}

export function jsonIn<T>(json: Uint8Array | string, schema: z.ZodMiniType<T>): T | undefined {
  try {
    return z.parse(schema, JSON.parse(typeof json === 'string' ? json : new TextDecoder().decode(json)));
  } catch {
    return undefined;
  }
}

const failureSchema = z.object({ error: z.object({ code: z.string(), message: z.string() }) });

/** The refusal in the body of a failed request. A proxy's error page holds none. */
export function refusalIn(body: Uint8Array): HubRefusal | undefined {
  const error = jsonIn(body, failureSchema)?.error;
  return error && new HubRefusal(error.code, error.message);
}
