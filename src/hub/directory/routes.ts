import type { Context, Hono, MiddlewareHandler } from 'hono';
import type { Logger } from 'pino';
import { CARD_PATH } from '../../protocol/a2a.ts';
import { HubRefusal } from '../../protocol/device-api.ts';
import { API_PATH } from '../../protocol/device-http.ts';
import {
  publicationSchema,
  referenceSchema,
  type AgentView,
  type Anchor,
  type Resolution,
} from '../../protocol/public/directory-api.ts';
import { directoryRefusal } from '../../protocol/public/directory-client.ts';
import { jsonObject, MAX_PAGE_BYTES } from '../../protocol/public/directory-page.ts';
import { parseHandle } from '../../protocol/public/handle.ts';
import { formatTime } from '../../time/rfc3339.ts';
import { MINUTE } from '../../time/units.ts';
import { TRUST_CONTEXT, TRUST_CONTEXT_PATH } from '../../trust/context.ts';
import { MAX_LIST_BYTES } from '../../trust/status-list.ts';
import { createCallerRate } from '../edge/counting.ts';
import type { Gate } from '../edge/gate.ts';
import { incomingOf, readJson } from '../edge/request.ts';
import { apiRoutes } from '../http-api.ts';
import type { Entries } from './entries.ts';
import { MAX_REFERENCE_BYTES, takeReference } from './references.ts';
import { RESOLUTION_LIFETIME, type Resolve } from './resolver.ts';
import type { Scores } from './scores.ts';
import type { StatusCache } from './status-cache.ts';
import type { StatusShelf } from './status-shelf.ts';

/** One caller's requests that make the hub check signatures or ask another host. */
const COSTLY_PER_MINUTE = 600;

interface Dependencies {
  entries: Entries;
  resolve: Resolve;
  shelf: StatusShelf;
  lists: StatusCache;
  scores: Scores;
  anchors: Anchor[];
  gate: Gate;
  now: () => number;
  log: Logger;
}

export function directoryRoutes(dependencies: Dependencies): Hono {
  const { entries, resolve, shelf, lists, scores, anchors, gate, now, log } = dependencies;
  const hasAllowance = createCallerRate(COSTLY_PER_MINUTE, MINUTE, now);

  const costly: MiddlewareHandler = (c, next) => {
    if (hasAllowance(gate.callerOf(incomingOf(c)))) return next();
    throw new HubRefusal('hub-busy', 'Too many requests to the directory. Try again in a minute.');
  };

  async function local(c: Context) {
    const entry = await entries.get(c.req.param('name') ?? '');
    if (!entry) throw directoryRefusal('unknown-handle');
    return entry;
  }

  function anywhere(c: Context) {
    const handle = parseHandle(c.req.param('handle') ?? '');
    if (!handle) throw directoryRefusal('bad-handle');
    return resolve(handle);
  }

  return apiRoutes(log)
    .put(`${API_PATH}/agents/:name`, costly, async (c) => {
      const publication = await readJson(c, publicationSchema, MAX_PAGE_BYTES);
      const { handle, did, version } = await entries.publish(c.req.param('name'), publication);
      await scores.refresh(c.req.param('name'));
      return c.json({ handle, did, version });
    })
    .post(`${API_PATH}/agents/:name/references`, costly, async (c) => {
      await takeReference(dependencies, c.req.param('name'), await readJson(c, referenceSchema, MAX_REFERENCE_BYTES));
      await scores.refresh(c.req.param('name'));
      return c.json({});
    })
    .put(`${API_PATH}/status/:key`, costly, async (c) => {
      await shelf.put(`did:key:${c.req.param('key')}`, await readJson(c, jsonObject, MAX_LIST_BYTES));
      scores.forget();
      return c.json({});
    })
    .get(`${API_PATH}/status/:key`, async (c) => {
      const list = await shelf.get(`did:key:${c.req.param('key')}`);
      return list ? Response.json(list, { headers: { 'cache-control': 'no-cache' } }) : c.notFound();
    })
    .get(TRUST_CONTEXT_PATH, (c) => c.json(TRUST_CONTEXT, 200, { 'content-type': 'application/ld+json' }))
    .get(`${API_PATH}/agents/:name`, async (c) => {
      const { page, references } = await local(c);
      return c.json({ page, references });
    })
    .get(`${API_PATH}/resolve/:handle`, costly, async (c) => {
      const { identity, page, fetchedAt } = await anywhere(c);
      const { handle, did, routeMode, endpoint } = identity;
      const times = { fetchedAt: formatTime(fetchedAt), expiresAt: formatTime(fetchedAt + RESOLUTION_LIFETIME) };
      const resolution: Resolution = {
        handle,
        did,
        route_mode: routeMode,
        endpoint,
        document: page.document,
        ...times,
      };
      return Response.json(resolution);
    })
    .get(`${API_PATH}/pages/:handle`, costly, async (c) => {
      const { page, references, fetchedAt } = await anywhere(c);
      const statusLists = await lists.allFor({ page, references });
      const view: AgentView = { page, references, statusLists, anchors, fetchedAt: formatTime(fetchedAt) };
      return Response.json(view);
    })
    .get('/agents/:name/did.json', async (c) => Response.json((await local(c)).page.document))
    .get(`/agents/:name/${CARD_PATH}`, async (c) => {
      const { card } = (await local(c)).page;
      return card ? Response.json(card) : c.notFound();
    })
    .get('/agents/:name/:file{[a-z0-9-]+\\.(?:txt|json)}', async (c) => {
      const file = c.req.param('file');
      const text = (await local(c)).page.files[file];
      // These two types are all that an agent can serve from the app's origin, and neither runs as a page.
      const type = file.endsWith('.json') ? 'application/json' : 'text/plain; charset=utf-8';
      return text === undefined ? c.notFound() : c.body(text, 200, { 'content-type': type });
    });
}
