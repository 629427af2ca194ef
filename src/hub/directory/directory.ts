import type { Context } from 'hono';
import type { Logger } from 'pino';
import { HubRefusal } from '../../protocol/device-api.ts';
import { signerOf } from '../../protocol/device-http.ts';
import type { Identity } from '../../protocol/public/did-document.ts';
import type { Gate } from '../edge/gate.ts';
import type { HttpClient } from '../outbound/http-client.ts';
import type { Records } from '../storage/storage.ts';
import { verify } from '../verify.ts';
import type { DirectoryConfig } from './config.ts';
import { createEntries } from './entries.ts';
import { createResolver } from './resolver.ts';
import { directoryRoutes } from './routes.ts';
import { createScores } from './scores.ts';
import { createStatusCache } from './status-cache.ts';
import { createStatusShelf } from './status-shelf.ts';

interface Dependencies {
  url: string;
  config?: DirectoryConfig;
  records: Records;
  gate: Gate;
  http: HttpClient;
  now: () => number;
  log: Logger;
}

export type { ScoredAgent as LocalAgent } from './scores.ts';

export type Directory = ReturnType<typeof createDirectory>;

export function createDirectory({ url, config = {}, records, gate, http, now, log }: Dependencies) {
  const entries = createEntries(url, records, config.handles ?? {}, now);
  const resolve = createResolver(url, entries, http, now);
  const { anchors = [] } = config;
  const shelf = createStatusShelf(config, records, now);
  const lists = createStatusCache({ url, shelf, anchors, records, http, now, log });
  const scores = createScores({ entries, resolve, lists, anchors, now, log });

  return {
    routes: directoryRoutes({ entries, resolve, shelf, lists, scores, anchors, gate, now, log }),
    /** Every name that the operator gave out, claimed or not. */
    names: entries.names,
    resolve,
    agent: scores.agent,
    agentAt: scores.agentAt,
    stop: scores.stop,

    /** Refuses a request whose `authorization` header was not just made with the key that holds `name`. */
    async authenticate({ req }: Context, name: string): Promise<Identity> {
      const signer = signerOf(req.header('authorization') ?? '', req, now(), verify);
      const holder = (await entries.get(name))?.identity;
      if (holder && holder.signingKey === signer) return holder;
      throw new HubRefusal('unknown-device', 'The request is not freshly signed by the key that holds this handle.');
    },
  };
}
