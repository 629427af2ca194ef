import type { SearchRequest } from '../../protocol/public/search.ts';
import { kopecksIn } from './money.ts';

const RESULTS = 30;

/** A search as it stands in the form. */
export interface Typed {
  q: string;
  min: string;
  max: string;
  /** Anything but empty means only what is in stock. */
  stock: string;
}

export function typedIn(params: URLSearchParams): Typed {
  const [q = '', min = '', max = '', stock = ''] = ['q', 'min', 'max', 'stock'].map((name) => params.get(name) ?? '');
  return { q, min, max, stock };
}

export const paramsOf = (typed: Typed): URLSearchParams =>
  new URLSearchParams(Object.entries({ ...typed }).filter(([, value]) => value.trim()));

export function priceProblem({ min, max }: Typed): 'not-a-price' | 'crossed' | undefined {
  if ([min, max].some((price) => price.trim() && kopecksIn(price) === undefined)) return 'not-a-price';
  return (kopecksIn(min) ?? 0) > (kopecksIn(max) ?? Infinity) ? 'crossed' : undefined;
}

export function requestIn(params: URLSearchParams): SearchRequest {
  const { q, min, max, stock } = typedIn(params);
  return {
    q: q.trim(),
    minKopecks: kopecksIn(min),
    maxKopecks: kopecksIn(max),
    available: !!stock || undefined,
    limit: RESULTS,
  };
}
