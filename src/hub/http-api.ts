import { Hono } from 'hono';
import type { Logger } from 'pino';
import { HubRefusal } from '../protocol/device-api.ts';
import { hasLeft } from './edge/request.ts';
import { HUB_FAILED, hubFull } from './refusals.ts';
import { StorageFull } from './storage/storage.ts';

const STATUSES: Record<string, 400 | 401 | 404 | 429 | 507> = {
  'bad-request': 400,
  'bad-handle': 400,
  'unknown-device': 401,
  'device-moved': 401,
  'unknown-handle': 404,
  'hub-busy': 429,
  'hub-full': 507,
};

/** Routes whose failures are `{error: {code, message}}`. */
export const apiRoutes = (log: Logger): Hono =>
  new Hono().onError((thrown, c) => {
    const error = thrown instanceof StorageFull ? hubFull(log) : thrown;
    if (error instanceof HubRefusal) {
      if (error.code === 'hub-busy') c.header('retry-after', '60');
      return c.json({ error: { code: error.code, message: error.message } }, STATUSES[error.code] ?? 422);
    }
    if (!hasLeft(c)) log.error({ err: error }, 'an HTTP request failed');
    return c.json({ error: HUB_FAILED }, 500);
  });

/** Whatever the bytes are, no browser shows them as a page or keeps them. */
export const OPAQUE = { 'content-type': 'application/octet-stream', 'cache-control': 'no-store' };

export const opaque = (bytes: Uint8Array): Response =>
  new Response(bytes as Uint8Array<ArrayBuffer>, { headers: OPAQUE });
