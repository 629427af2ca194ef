import { callHub } from '../../agent/bulk/hub-http.ts';
import { Refusal } from '../../agent/refusal.ts';
import { jsonIn } from '../../protocol/device-http.ts';
import { formatHandle } from '../../protocol/public/handle.ts';
import { SEARCH_LIMITS, searchPath, searchResponseSchema } from '../../protocol/public/search.ts';
import { readPrice } from '../../shop/listings/price.ts';
import { misuse } from '../failure.ts';
import { warn, type Report } from '../output.ts';
import { hasProfile } from '../profile/ports.ts';
import { usingAgent } from '../profile/session.ts';
import { handleIn } from '../trust/network.ts';
import { spellPriceAndStock } from '../wording.ts';

interface SearchOptions {
  profile: string;
  hub?: string;
  seller?: string;
  minPrice?: string;
  maxPrice?: string;
  available?: boolean;
  limit?: number;
  local?: boolean;
}

const MISSING = { slow: 'did not answer in time', unreachable: 'could not be reached', malformed: 'gave a bad answer' };

function kopecksIn(option: string, written: string | undefined): number | undefined {
  try {
    return written === undefined ? undefined : (readPrice(written) ?? undefined);
  } catch (error) {
    throw misuse(`${option}: ${(error as Error).message}`);
  }
}

async function ownHub(profile: string): Promise<string> {
  const known = hasProfile(profile) ? await usingAgent(profile, (agent) => agent.profile()) : undefined;
  if (!known) throw misuse('Name a hub with --hub, or make an identity with "parley init".');
  return known.hubUrl;
}

export async function search(words: string[], options: SearchOptions): Promise<Report> {
  const q = words.join(' ').trim();
  const agent = options.seller && formatHandle(handleIn(options.seller));
  if (!(q || agent) || q.length > SEARCH_LIMITS.query)
    throw misuse(`Give a query of up to ${SEARCH_LIMITS.query} characters.`);
  const minKopecks = kopecksIn('--min-price', options.minPrice);
  const maxKopecks = kopecksIn('--max-price', options.maxPrice);
  if ((minKopecks ?? 0) > (maxKopecks ?? Infinity)) throw misuse('--min-price is above --max-price.');

  const url =
    (options.hub ?? (await ownHub(options.profile))) + searchPath({ ...options, q, agent, minKopecks, maxKopecks });
  const response = jsonIn(await callHub(fetch, url, { method: 'GET' }), searchResponseSchema);
  if (!response) throw new Refusal('malformed');

  if (response.notice) warn(response.notice);
  for (const { hub, reason } of response.missing_peers) warn(`${hub} ${MISSING[reason]}, so its listings are missing.`);
  const lines = response.results.flatMap(({ id, name, price_kopecks, available, trust_score, agent: seller }) => [
    `${name}: ${spellPriceAndStock(price_kopecks, available)}`,
    `  item ${id} from ${seller.name} (${seller.handle.replace('%23', '#')}), trust ${trust_score.toFixed(2)}`,
  ]);
  return { json: response, lines: lines.length > 0 ? lines : ['Nothing was found.'] };
}
