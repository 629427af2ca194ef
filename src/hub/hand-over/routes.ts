import type { Hono } from 'hono';
import type { Logger } from 'pino';
import { MAX_SEALED_CHUNK } from '../../protocol/chunks.ts';
import { HAND_OVERS_PATH } from '../../protocol/hand-over.ts';
import type { Authenticate } from '../devices/authentication.ts';
import { readBody } from '../edge/request.ts';
import { apiRoutes, opaque } from '../http-api.ts';
import type { HandOvers } from './hand-overs.ts';

const CODE = `${HAND_OVERS_PATH}/:code{[a-z2-7]{26}}` as const;
const CHUNK = `${CODE}/:index{[0-9]+}` as const;

/** The computer needs only the code; the phone signs its requests. */
export const handOverRoutes = (handOvers: HandOvers, authenticate: Authenticate, log: Logger): Hono =>
  apiRoutes(log)
    .get(CODE, async (c) => c.json(await handOvers.state(c.req.param('code')), 200, { 'cache-control': 'no-store' }))
    .put(`${CHUNK}/of/:count{[0-9]+}`, async (c) => {
      const { code, index, count } = c.req.param();
      await handOvers.put(code, Number(index), Number(count), () => readBody(c, MAX_SEALED_CHUNK));
      return c.json({});
    })
    .post(CODE, async (c) => {
      await handOvers.claim(c.req.param('code'), await authenticate(c));
      return c.json({});
    })
    .get(CHUNK, async (c) =>
      opaque(await handOvers.get(c.req.param('code'), await authenticate(c), Number(c.req.param('index')))),
    )
    .delete(CODE, async (c) => {
      await handOvers.finish(c.req.param('code'), await authenticate(c));
      return c.json({});
    });
