import { setTimeout as delay } from 'node:timers/promises';
import { searchConfigSchema } from '../../src/hub/search/config.ts';
import { openSearchIndex, type IndexSettings, type Matches } from '../../src/hub/search/index/search-index.ts';
import { MODEL_FAILURES, NOTICES } from '../../src/hub/search/notices.ts';
import { withTrust } from '../../src/hub/search/results.ts';
import { mean, phones, seeded, shopping, xquad, type QuerySet, type Verdict } from './sets.ts';

const TRUST_DRAWS = 5;

type Answer = { id: string; hits: Matches['hits'] };

async function answersTo({ listings, queries }: QuerySet, settings: IndexSettings): Promise<Answer[]> {
  const index = openSearchIndex(settings, (failure) => {
    console.error(MODEL_FAILURES[failure]);
    process.exit(1);
  });
  await index.stage(Buffer.from(JSON.stringify(listings)), 0);
  await index.commit('shop');
  const busy: unknown[] = [NOTICES.loading, NOTICES.embedding];
  while (busy.includes((await index.search({ q: 'ready' })).notice)) await delay(500);
  const answers: Answer[] = [];
  for (const { q, id } of queries) answers.push({ id, hits: (await index.search({ q })).hits });
  await index.close();
  return answers;
}

/** From 1, with a tie counted against the right answer. */
function rankOf({ id, hits }: Answer, trustOf = (_id: string): number => 0): number {
  const scores = hits.map(({ listing, relevance }) => withTrust(relevance, trustOf(listing.id)));
  const own = scores[hits.findIndex(({ listing }) => listing.id === id)];
  return own === undefined ? Infinity : scores.filter((score) => score >= own).length;
}

const ndcg = (answers: Answer[], trustOf?: (id: string) => number): number =>
  mean(answers.map((answer) => rankOf(answer, trustOf)).map((rank) => (rank > 10 ? 0 : 1 / Math.log2(rank + 1))));

export async function measure(given: object, folder: string): Promise<Verdict[]> {
  const hybrid = { ...searchConfigSchema.parse(given), folder };
  const text = { ...hybrid, model: undefined };
  const verdicts: Verdict[] = [];
  const show = (name: string, figures: Record<string, number>): void =>
    console.log(
      name.padEnd(28),
      Object.entries(figures)
        .map(([what, value]) => `${what} ${value.toFixed(3)}`)
        .join(', '),
    );
  console.log(`nDCG@10 at k = ${hybrid.k}`);

  for (const [language, least] of [
    ['en', 0.96],
    ['ru', 0.95],
  ] as const) {
    const set = xquad(language);
    if (!set) {
      console.log(`XQuAD, ${language}: skipped, because ../shared is absent`);
      continue;
    }
    const answers = await answersTo(set, hybrid);
    const random = seeded(2027);
    const draws = Array.from({ length: TRUST_DRAWS }, () => set.listings.map(random));
    const trusted = mean(draws.map((trust) => ndcg(answers, (id) => trust[Number(id)] ?? 0)));
    show(`XQuAD, ${language}`, {
      text: ndcg(await answersTo(set, text)),
      hybrid: ndcg(answers),
      'random trust': trusted,
    });
    verdicts.push([`XQuAD, ${language}: at least ${least}`, ndcg(answers) >= least]);
    verdicts.push([`XQuAD, ${language}: random trust costs under 0.02`, ndcg(answers) - trusted < 0.02]);
  }

  for (const language of ['en', 'ru'] as const) {
    const both = [await answersTo(shopping(language), text), await answersTo(shopping(language), hybrid)];
    for (const [half, name] of ['tuning', 'held out'].entries()) {
      const [alone = 0, fused = 0] = both.map((answers) => ndcg(answers.filter((_, at) => at % 2 === half)));
      show(`shopping, ${language}, ${name}`, { text: alone, hybrid: fused });
      if (language === 'en') verdicts.push([`shopping, en, ${name}: hybrid gains 0.1`, fused - alone >= 0.1]);
    }
  }

  // The right phone's seller has no trust, and every other has all of it.
  const answers = await answersTo(phones(), hybrid);
  const first = answers.filter((answer) => rankOf(answer, (id) => Number(id !== answer.id)) === 1);
  console.log(`exact model first: ${first.length} of ${answers.length}`);
  return [...verdicts, ['the exact model is always first', first.length === answers.length]];
}
