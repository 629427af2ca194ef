import type { IncomingHttpHeaders } from 'node:http';
import { Hono, type Context } from 'hono';
import { streamSSE } from 'hono/streaming';
import type { Logger } from 'pino';
import * as z from 'zod/mini';
import { A2A_VERSION, isOurVersion, SEALED_EXTENSION, TRUSTED_PERSONS_EXTENSION } from '../../protocol/a2a.ts';
import { HubRefusal } from '../../protocol/device-api.ts';
import { MAX_REQUEST_BYTES } from '../../protocol/envelope.ts';
import { COMMERCE_EXTENSION } from '../../protocol/public/offer.ts';
import { parseJson, TooDeep } from '../edge/json.ts';
import { hasLeft, incomingOf, readBody } from '../edge/request.ts';
import { HUB_FAILED, hubFull } from '../refusals.ts';
import { StorageFull } from '../storage/storage.ts';
import { A2aError } from './errors.ts';
import type { Caller } from './tasks/methods.ts';
import type { Events } from './tasks/subscription.ts';

const idSchema = z.union([z.string(), z.number(), z.null()]);
const callSchema = z.compile(
  z.object({
    jsonrpc: z.literal('2.0'),
    id: idSchema,
    method: z.string(),
    params: z.optional(z.unknown()),
  }),
);

export type Method = (caller: Caller, params: unknown) => Promise<object | Events>;

interface Dependencies {
  methods: Record<string, Method>;
  /** How much larger than usual a request to this address may be. */
  roomForFile: (address: string) => Promise<number>;
  log: Logger;
}

const EXTENSIONS = [TRUSTED_PERSONS_EXTENSION, SEALED_EXTENSION, COMMERCE_EXTENSION];
const JSON_HEADERS = { 'content-type': 'application/json', 'x-content-type-options': 'nosniff' };

function parseBody(body: Buffer): unknown {
  try {
    return parseJson(body);
  } catch (error) {
    if (error instanceof TooDeep) throw new A2aError('INVALID_REQUEST', error.message);
    throw new A2aError('PARSE_ERROR', 'The body is not JSON.');
  }
}

/** Returns the header that names the active extensions, if there are any. */
function negotiate(c: Context, headers: IncomingHttpHeaders): Record<string, string> {
  if (!isOurVersion(String(headers['a2a-version'] || (c.req.query('A2A-Version') ?? '0.3')))) {
    throw new A2aError('VERSION_NOT_SUPPORTED', `This agent speaks A2A ${A2A_VERSION}; set the A2A-Version header.`);
  }
  const asked = String(headers['a2a-extensions'])
    .split(',')
    .map((uri) => uri.trim());
  const active = EXTENSIONS.filter((uri) => asked.includes(uri));
  return active.length > 0 ? { 'a2a-extensions': active.join(', ') } : {};
}

const stream = (c: Context, id: unknown, events: Events): Response =>
  streamSSE(c, async (sse) => {
    const leaving = new AbortController();
    sse.onAbort(() => leaving.abort());
    for await (const result of events(leaving.signal)) {
      await (result ? sse.writeSSE({ data: JSON.stringify({ jsonrpc: '2.0', id, result }) }) : sse.write(':\n\n'));
    }
  });

/** Every address is a JSON-RPC server. */
export function rpcRoutes({ methods, roomForFile, log }: Dependencies): Hono {
  async function read(c: Context, address: string, headers: IncomingHttpHeaders): Promise<unknown> {
    if (!/json/i.test(headers['content-type'] ?? 'json')) {
      throw new A2aError('CONTENT_TYPE_NOT_SUPPORTED', 'Send the request as application/json.');
    }
    const isSmall = Number(headers['content-length']) <= MAX_REQUEST_BYTES;
    return parseBody(await readBody(c, MAX_REQUEST_BYTES + (isSmall ? 0 : await roomForFile(address))));
  }

  return new Hono().on('POST', ['/a/:address', '/a/:address/'], async (c) => {
    const address = c.req.param('address');
    const { headers, caller: source } = incomingOf(c);
    let id: z.output<typeof idSchema> = null;
    let negotiated: Record<string, string> = {};
    const respond = (outcome: object, status = 200) =>
      new Response(JSON.stringify({ jsonrpc: '2.0', id, ...outcome }), {
        status,
        headers: { ...JSON_HEADERS, ...negotiated },
      });
    try {
      const body = await read(c, address, headers);
      const call = z.safeParse(callSchema, body).data;
      id = (call ?? z.safeParse(z.object({ id: idSchema }), body).data)?.id ?? null;
      if (!call) throw new A2aError('INVALID_REQUEST', 'The body is not a JSON-RPC 2.0 request.');
      negotiated = negotiate(c, headers);
      const method = Object.hasOwn(methods, call.method) ? methods[call.method] : undefined;
      if (!method) throw new A2aError('METHOD_NOT_FOUND', 'A2A 1.0 has no such method.');
      const credential = /^Bearer (\S+)$/i.exec(headers.authorization ?? '')?.[1];
      const result = await method({ address, credential, source }, call.params);
      if (typeof result !== 'function') return respond({ result });
      for (const [name, value] of Object.entries(negotiated)) c.header(name, value);
      return stream(c, id, result as Events);
    } catch (error) {
      if (error instanceof A2aError) return respond({ error });
      if (error instanceof HubRefusal && error.code === 'hub-busy') {
        return c.json({ error: { code: error.code, message: error.message } }, 429, { 'retry-after': '60' });
      }
      if (error instanceof HubRefusal) return respond({ error: new A2aError('INVALID_REQUEST', error.message) }, 413);
      if (error instanceof StorageFull)
        return respond({ error: new A2aError('INTERNAL_ERROR', hubFull(log).message) }, 507);
      if (!hasLeft(c)) log.error({ err: error }, 'an A2A request failed');
      return respond({ error: new A2aError('INTERNAL_ERROR', HUB_FAILED.message) }, 500);
    }
  });
}
