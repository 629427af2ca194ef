import { formatHandle, parseHandle } from '../../protocol/public/handle.ts';
import type { SearchResult } from '../../protocol/public/search.ts';
import type { Directory } from '../directory/directory.ts';
import { termsOf } from './index/terms.ts';
import { filterOf, type Query } from './request.ts';
import { PERFECT_MATCH, resultOf, voteAt } from './results.ts';

/** The most that a result can be worth on the peer's word that it means the same as the query. */
const UNSEEN_MATCH = 0.3;

interface Checks {
  host: string;
  query: Query;
  k: number;
  directory: Pick<Directory, 'agentAt'>;
  deadline: Promise<undefined>;
}

/**
 * A peer speaks only for its own sellers' listings. Who they are and how far they are trusted is worked out here,
 * and its relevance is capped by the result's place in its list and by the query's words that the result shows.
 */
export async function checkedResults(claimed: SearchResult[], checks: Checks): Promise<SearchResult[]> {
  const { host, query, k, directory, deadline } = checks;
  const wanted = new Set(termsOf(query.q).words);
  const passes = filterOf(query);
  const seen = new Set<string>();

  const results = claimed.slice(0, query.limit).map(async (claim, at) => {
    const { id, name, summary: description, price_kopecks: priceKopecks, available } = claim;
    const listing = { id, name, description, priceKopecks, available };
    const handle = parseHandle(claim.agent.handle);
    if (handle?.host !== host || !passes(listing) || seen.has(`${handle.name} ${id}`)) return [];
    if (query.agent && query.agent !== formatHandle(handle)) return [];
    seen.add(`${handle.name} ${id}`);
    const agent = await directory.agentAt(handle, deadline);

    const shown = new Set(termsOf(`${name} ${description}`).words.filter((word) => wanted.has(word)));
    const most = UNSEEN_MATCH + ((PERFECT_MATCH - UNSEEN_MATCH) * shown.size) / Math.max(wanted.size, 1);
    return agent ? [resultOf(listing, Math.min(claim.relevance_score, most * voteAt(at + 1, k)), agent)] : [];
  });
  return (await Promise.all(results)).flat();
}
