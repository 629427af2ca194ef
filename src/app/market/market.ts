import { createMarket } from '../../agent/market/market.ts';
import { parseHandle, type Handle } from '../../protocol/public/handle.ts';
import { sellerPath } from '../../protocol/public/seller-link.ts';
import { explain, explainCode } from '../shell/problems.ts';
import { wholeAgent } from '../state/whole-agent.ts';
import { currentWords } from '../state/words.ts';
import { marketWords } from './words.ts';

export const market = wholeAgent.with(createMarket);

export const itemPath = (handle: Handle, itemId: string): string =>
  `${sellerPath(handle)}/item?${new URLSearchParams({ id: itemId }).toString()}`;

export const handleIn = ({ host = '', name = '' }: Partial<Handle>): Handle | undefined =>
  parseHandle(`${name}#${host}`);

export const codeOf = (error: unknown): string => (error instanceof Error && 'code' in error ? String(error.code) : '');

/** The directory's refusals are put in words here, to keep them out of the first load. */
export function explainMarketCode(code: string): string | undefined {
  const problems: Record<string, string> = currentWords(marketWords).problems;
  return Object.hasOwn(problems, code) ? problems[code] : explainCode(code);
}

export const explainHere = (error: unknown): string => explainMarketCode(codeOf(error)) ?? explain(error);
