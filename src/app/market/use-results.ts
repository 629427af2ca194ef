import type { SearchRequest, SearchResponse } from '../../protocol/public/search.ts';
import { useKept } from '../ui/history.ts';
import { market } from './market.ts';
import { useFetched, type Fetched } from './use-fetched.ts';

/** Back finds the same list at once, and in the same order, unless some hub was missing from it. */
export function useResults(request: SearchRequest): Fetched<SearchResponse> {
  const key = JSON.stringify(request);
  const [kept, keep] = useKept<{ key: string; found: SearchResponse } | undefined>('results', undefined);
  return useFetched(async () => {
    if (kept?.key === key) return kept.found;
    const found = await market.search(request);
    if (found.missing_peers.length === 0) keep({ key, found });
    return found;
  }, key);
}
