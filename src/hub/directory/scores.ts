import { setImmediate as nextTurn } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import type { Logger } from 'pino';
import { toBase64 } from '../../protocol/bytes.ts';
import { jsonDigest } from '../../protocol/data-integrity.ts';
import type { Identity } from '../../protocol/public/did-document.ts';
import type { Anchor } from '../../protocol/public/directory-api.ts';
import { formatHandle, type Handle } from '../../protocol/public/handle.ts';
import { MINUTE, SECOND } from '../../time/units.ts';
import { assess } from '../../trust/assess.ts';
import type { ListSource } from '../../trust/check.ts';
import { checkProof, type CheckProof } from '../../trust/signer.ts';
import type { CheckedEntry, Entries } from './entries.ts';
import type { Resolve } from './resolver.ts';
import type { StatusCache } from './status-cache.ts';

/** How long another hub of a cluster may go on giving a score that has changed. */
const LIFETIME = 5 * SECOND;

export interface ScoredAgent extends Identity {
  /** What it calls itself. */
  name: string;
  trust: number;
}

interface Dependencies {
  entries: Entries;
  resolve: Resolve;
  lists: StatusCache;
  anchors: Anchor[];
  now: () => number;
  log: Logger;
}

export type Scores = ReturnType<typeof createScores>;

/** Scores under the operator's anchors. */
export function createScores({ entries, resolve, lists, anchors, now, log }: Dependencies) {
  const known = new LRUCache<string, Promise<ScoredAgent | undefined>>({
    max: 10_000,
    ttl: LIFETIME,
    ttlResolution: 0,
    perf: { now },
  });
  // Signatures are nearly all of the work, and their verdicts never change.
  const verdicts = new LRUCache<string, Awaited<ReturnType<CheckProof>>>({ max: 50_000 });

  const proofs: CheckProof = async (key, credential) => {
    const name = toBase64(jsonDigest([key, JSON.stringify(credential)]));
    const verdict = verdicts.get(name) ?? (await checkProof(key, credential));
    verdicts.set(name, verdict);
    return verdict;
  };

  async function scored(entry: CheckedEntry, statusLists: ListSource): Promise<ScoredAgent> {
    const { score } = await assess({ ...entry, statusLists }, anchors, now(), proofs);
    return { ...entry.identity, name: entry.page.name, trust: score };
  }

  async function own(name: string): Promise<ScoredAgent | undefined> {
    const entry = await entries.get(name);
    return entry && scored(entry, lists.held());
  }

  function cached(key: string, workOut: () => Promise<ScoredAgent | undefined>) {
    const agent = known.get(key);
    if (agent) return agent;
    const started = workOut();
    known.set(key, started);
    return started;
  }

  /** Fetches the agent's status lists, and has its score worked out anew. */
  async function refresh(name: string): Promise<void> {
    const entry = await entries.get(name);
    if (entry && anchors.length > 0) await scored(entry, lists.fresh());
    known.delete(name);
  }

  let isStopped = false;

  /** An agent a turn, so that the signatures of many do not hold up the relay. */
  async function refreshAll(): Promise<void> {
    for (const name of entries.names) {
      if (isStopped) return;
      refresh(name).catch((error: unknown) => isStopped || log.error({ err: error }, 'refreshing scores failed'));
      await nextTurn();
    }
  }
  const timer = setInterval(() => void refreshAll(), MINUTE);
  void refreshAll();

  return {
    refresh,
    forget: (): void => known.clear(),
    stop: (): void => {
      isStopped = true;
      clearInterval(timer);
    },
    /** An agent of this hub. It never waits for another host. */
    agent: (name: string) => cached(name, () => own(name)),
    /** An agent of any hub, if it is resolved by the `deadline`. A status list that comes later is left out. */
    agentAt: async (handle: Handle, deadline: Promise<undefined>): Promise<ScoredAgent | undefined> => {
      const entry = await Promise.race([resolve(handle).catch(() => undefined), deadline]);
      if (!entry) return undefined;
      const scoredWith = (kind: 'prompt' | 'held') =>
        cached(`${kind} ${formatHandle(handle)}`, () => scored(entry, lists[kind]()).catch(() => undefined));
      return (await Promise.race([scoredWith('prompt'), deadline])) ?? scoredWith('held');
    },
  };
}
