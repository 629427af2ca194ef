import type { Hono } from 'hono';
import type { Logger } from 'pino';
import {
  answeringSchema,
  GUEST_LINKS_PATH,
  recallSchema,
  shelfRequestSchema,
  visitSchema,
} from '../../protocol/guests/api.ts';
import { readJson } from '../edge/request.ts';
import { apiRoutes } from '../http-api.ts';
import type { GuestLinks } from './guest-links.ts';

const LINK = `${GUEST_LINKS_PATH}/:id{[a-z2-7]{26}}` as const;

/** Even reading is a POST, which keeps the pass and the token out of addresses, and so out of logs. */
export const guestRoutes = (links: GuestLinks, log: Logger): Hono =>
  apiRoutes(log)
    .post(`${GUEST_LINKS_PATH}/recall`, async (c) =>
      c.json({ held: await links.recall(await readJson(c, recallSchema)) }),
    )
    .post(`${GUEST_LINKS_PATH}/spares`, async (c) =>
      c.json({ spares: await links.sparesOn((await readJson(c, shelfRequestSchema)).shelf) }),
    )
    .post(`${LINK}/view`, async (c) => c.json(await links.view(c.req.param('id'), await readJson(c, visitSchema))))
    .post(`${LINK}/answer`, async (c) =>
      c.json(await links.answer(c.req.param('id'), await readJson(c, answeringSchema))),
    )
    .post(`${LINK}/invite`, async (c) =>
      c.json(await links.askForInvite(c.req.param('id'), await readJson(c, visitSchema))),
    );
