import { setTimeout as delay } from 'node:timers/promises';
import * as z from 'zod/mini';
import { hubUrlOf, type Handle } from '../../protocol/public/handle.ts';
import { searchPath, searchResponseSchema, type SearchResponse } from '../../protocol/public/search.ts';
import { SECOND } from '../../time/units.ts';
import type { Directory } from '../directory/directory.ts';
import type { HttpClient } from '../outbound/http-client.ts';
import { fetchJson } from '../outbound/peer-json.ts';
import type { SearchConfig } from './config.ts';
import type { Query } from './request.ts';

const MAX_ANSWER_BYTES = 256 * 1024;
/** For one seller's hub, without which there is nothing to show. */
const SELLERS_HUB_TIMEOUT = 5 * SECOND;

type Missing = SearchResponse['missing_peers'][number];
export type PeerAnswer = Pick<SearchResponse, 'results' | 'mode'> | Missing;

interface Dependencies {
  url: string;
  config: SearchConfig;
  directory: Pick<Directory, 'agentAt'>;
  http: HttpClient;
}

export function createPeers({ url, config, directory, http }: Dependencies) {
  const { k, peerTimeoutMs } = config;
  const hubs = [...new Set(config.peers.map((peer) => new URL(peer).origin))].filter((hub) => hub !== url);
  /** These are still asked, but nobody waits for them until they have once answered in time. */
  const slow = new Set<string>();

  const halfOf = (timeout: number) => delay(timeout / 2, undefined, { ref: false });

  async function ask(hub: string, query: Query, timeout: number): Promise<PeerAnswer> {
    const request = { method: 'GET', maxBytes: MAX_ANSWER_BYTES, timeout } as const;
    const response = await fetchJson(http, hub + searchPath({ ...query, local: true }), request);
    if ('problem' in response) {
      if (response.problem === 'peer-slow') return { hub, reason: 'slow' };
      return { hub, reason: /unreachable|blocked/.test(response.problem) ? 'unreachable' : 'malformed' };
    }
    return z.safeParse(searchResponseSchema, response.json).data ?? { hub, reason: 'malformed' };
  }

  /** It has a time of its own, and what one seller's hosts fail to give in it costs only that seller. */
  async function checked(hub: string, query: Query, answer: PeerAnswer, timeout: number): Promise<PeerAnswer> {
    if ('reason' in answer || answer.results.length === 0) return answer;
    const { checkedResults } = await import('./peer-results.ts');
    const time = { isUp: false };
    const deadline = halfOf(timeout).finally(() => (time.isUp = true));
    const results = await checkedResults(answer.results, { host: new URL(hub).host, query, k, directory, deadline });
    return results.length === 0 && time.isUp ? { hub, reason: 'slow' } : { mode: answer.mode, results };
  }

  function start(hub: string, query: Query) {
    const answer = ask(hub, query, peerTimeoutMs);
    const result = answer.then((given) => checked(hub, query, given, peerTimeoutMs));
    result.then(
      (given) => ('reason' in given && given.reason === 'slow' ? slow.add(hub) : slow.delete(hub)),
      () => slow.delete(hub),
    );
    return { hub, answer, result };
  }

  return {
    count: hubs.length,

    async askFor(seller: Handle, query: Query): Promise<PeerAnswer | undefined> {
      if (query.local) return undefined;
      const hub = hubUrlOf(seller);
      return checked(hub, query, await ask(hub, query, SELLERS_HUB_TIMEOUT), SELLERS_HUB_TIMEOUT);
    },

    /** The peers get all their time only while there is nothing to show, from `here` or from one of them. */
    ask(query: Query, here: Promise<PeerAnswer | undefined>): Promise<PeerAnswer[]> {
      if (query.local || hubs.length === 0) return Promise.resolve([]);
      const half = halfOf(peerTimeoutMs);
      const asked = hubs.map((hub) => start(hub, query));
      const enough = new Promise<undefined>((resolve) => {
        const note = (given?: PeerAnswer) => given && 'results' in given && given.results.length > 0 && resolve(half);
        // A failure is reported by whoever waits for that source.
        for (const source of [here, ...asked.map(({ result }) => result)]) source.then(note, () => undefined);
      });
      return Promise.all(
        asked.map(async ({ hub, answer, result }): Promise<PeerAnswer> => {
          if (!slow.has(hub) && (await Promise.race([answer, enough]))) return result;
          slow.add(hub);
          return { hub, reason: 'slow' };
        }),
      );
    },
  };
}
