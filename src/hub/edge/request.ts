import type { HttpBindings } from '@hono/node-server';
import type { Context } from 'hono';
import * as z from 'zod/mini';
import { HubRefusal } from '../../protocol/device-api.ts';
import type { Admitted } from './gate.ts';
import { parseJson, TooDeep } from './json.ts';

const MAX_JSON_BYTES = 8192;
/** A body this small is never refused for lack of memory; `connections` bounds those. */
const UNCOUNTED_BYTES = 8192;
/** What a buffer takes besides its bytes, which matters when they come one at a time. */
const PART_OVERHEAD = 256;

/** Node's own request. Going by the web's `Request` would cost more than a message's signature check. */
export const incomingOf = (c: Context): Admitted => (c.env as HttpBindings).incoming as Admitted;

export const hasLeft = (c: Context): boolean => incomingOf(c).socket.destroyed;

export function readBody(c: Context, maxBytes: number): Promise<Buffer> {
  const incoming = incomingOf(c);
  const { caller, bodies } = incoming;
  return new Promise((resolve, reject) => {
    const tooLarge = () => new HubRefusal('bad-request', `The body is over ${maxBytes} bytes.`);
    if (Number(incoming.headers['content-length']) > maxBytes) return reject(tooLarge());
    if (incoming.destroyed) return reject(new Error('the caller has gone'));
    let parts: Buffer[] = [];
    let [size, held] = [0, 0];
    function release(): void {
      if (held > 0) bodies.release(caller, held);
      [parts, held] = [[], 0];
    }
    function fail(error: Error): void {
      incoming.off('data', take);
      release();
      reject(error);
    }
    function take(part: Buffer): void {
      if ((size += part.length) > maxBytes) return fail(tooLarge());
      const more = size + parts.push(part) * PART_OVERHEAD - UNCOUNTED_BYTES - held;
      if (more <= 0) return;
      const refusal = bodies.hold(caller, more);
      if (refusal) fail(refusal);
      else held += more;
    }
    function finish(): void {
      resolve(Buffer.concat(parts));
      release();
    }
    // Node reports a connection that ends early as an error.
    incoming.on('data', take).on('end', finish).on('error', fail);
  });
}

export async function readJson<T>(c: Context, schema: z.ZodMiniType<T>, maxBytes = MAX_JSON_BYTES): Promise<T> {
  const body = await readBody(c, maxBytes);
  try {
    return z.parse(schema, parseJson(body));
  } catch (error) {
    const why = error instanceof TooDeep ? error.message : 'The body is not the JSON that was expected.';
    throw new HubRefusal('bad-request', why);
  }
}
