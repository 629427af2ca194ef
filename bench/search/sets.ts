import { existsSync, readFileSync } from 'node:fs';
import type { Listing } from '../../src/protocol/public/listing.ts';
import { listing } from '../../test/support/sellers.ts';

export type Language = 'en' | 'ru';
export type Verdict = [claim: string, holds: boolean];

/** Each query has one right answer, named by its id. */
export interface QuerySet {
  listings: Listing[];
  queries: { q: string; id: string }[];
}

export const mean = (numbers: number[]): number => numbers.reduce((total, one) => total + one, 0) / numbers.length;

export const seeded = (seed: number) => (): number => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647;

export function shopping(language: Language): QuerySet {
  const lines = readFileSync(new URL('shopping.txt', import.meta.url), 'utf8').split('\n');
  const rows = lines
    .filter((line) => /^[^#]/.test(line))
    .map((line) => line.split(' | ').slice(language === 'en' ? 0 : 2));
  return {
    listings: rows.map(([text = ''], at) => {
      const [name = '', description] = text.split(': ');
      return listing(name, { id: String(at), description });
    }),
    queries: rows.map(([, q = ''], at) => ({ q, id: String(at) })),
  };
}

type Xquad = { data: { paragraphs: { context: string; qas: { question: string }[] }[] }[] };

/** Each paragraph is the description of a listing with no name. Undefined where the data is absent. */
export function xquad(language: Language): QuerySet | undefined {
  const file = `../shared/data/search/xquad.${language}.json`;
  if (!existsSync(file)) return undefined;
  const paragraphs = (JSON.parse(readFileSync(file, 'utf8')) as Xquad).data.flatMap((article) => article.paragraphs);
  return {
    listings: paragraphs.map(({ context }, at) => listing('', { id: String(at), description: context })),
    queries: paragraphs.flatMap(({ qas }, at) => qas.map(({ question }) => ({ q: question, id: String(at) }))),
  };
}

/** Every phone differs from several others in one word or number. */
export function phones(): QuerySet {
  const models = ['13', '14', '15', '16'].flatMap((year) =>
    ['', ' Plus', ' Pro', ' Pro Max'].flatMap((kind) => [128, 256, 512].map((size) => `iPhone ${year}${kind} ${size}`)),
  );
  const others = ['Case for iPhone 15 Pro Max', 'Screen glass for iPhone 15 Pro Max', 'Samsung Galaxy S24 Ultra 256GB'];
  return {
    listings: [
      ...others.map((name) => listing(name)),
      ...models.map((model, at) => listing(`Apple ${model}${['GB', ' GB', ' ГБ', 'gb'][at % 4]}`, { id: String(at) })),
    ],
    queries: models.map((model, at) => ({ q: `${model}GB`, id: String(at) })),
  };
}
