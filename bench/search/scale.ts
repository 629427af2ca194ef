import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { searchConfigSchema, type SearchConfig } from '../../src/hub/search/config.ts';
import { keepBestOfSellers } from '../../src/hub/search/index/best.ts';
import { fuse } from '../../src/hub/search/index/fusion.ts';
import { meaningOf } from '../../src/hub/search/index/meanings.ts';
import { loadModel } from '../../src/hub/search/index/model.ts';
import { DEPTH } from '../../src/hub/search/index/search-index.ts';
import { isNumber, termsOf } from '../../src/hub/search/index/terms.ts';
import { openVectorCache } from '../../src/hub/search/index/vector-cache.ts';
import { dot, indexVectors, nearest } from '../../src/hub/search/index/vectors.ts';
import { addListing, emptyWordIndex, matchWords } from '../../src/hub/search/index/words.ts';
import { NOTICES } from '../../src/hub/search/notices.ts';
import { filterOf } from '../../src/hub/search/request.ts';
import type { Listing } from '../../src/protocol/public/listing.ts';
import type { SearchResult } from '../../src/protocol/public/search.ts';
import { freePort, scratchFolder, startHubProcess } from '../../test/support/processes.ts';
import { claimSeller, handlesFor, searchAt } from '../../test/support/sellers.ts';
import { generate, PER_SHOP, SHOPS } from './scale-set.ts';
import { mean, type Verdict } from './sets.ts';

const { shops, queries } = generate();
const names = shops.map((_, at) => `shop-${String.fromCodePoint(97 + at).repeat(2)}${at}`);
const secondsSince = (start: number): string => `${((performance.now() - start) / 1000).toFixed(1)} s`;

async function untilEmbedded(url: string): Promise<void> {
  for (let notice; (notice = (await searchAt(url, 'ready')).notice); await delay(1000)) {
    if (notice !== NOTICES.loading && notice !== NOTICES.embedding) throw new Error(notice);
  }
}

/** Only `folder`, with the model and the vectors, is kept between runs. */
async function overHttp(search: SearchConfig, folder: string) {
  const [data, port] = [scratchFolder(), await freePort()];
  symlinkSync(folder, join(data, 'search'), 'junction');
  function start(model?: string) {
    const file = join(data, 'config.json');
    writeFileSync(file, JSON.stringify({ search: { ...search, model }, directory: handlesFor(...names) }));
    return startHubProcess({ port, data, args: ['--config', file] });
  }

  // With no model at first, or the hub would drop the kept vectors of the sellers who have yet to publish.
  let hub = await start();
  try {
    let began = performance.now();
    for (const [at, name] of names.entries()) await (await claimSeller(hub.url, name))(shops[at]!);
    console.log(`${SHOPS * PER_SHOP} listings published in ${secondsSince(began)}; a first run now embeds them`);

    await hub.stop();
    began = performance.now();
    hub = await start(search.model);
    await untilEmbedded(hub.url);
    console.log(`after a restart, every listing had its vector in ${secondsSince(began)}`);

    const answers: { results: SearchResult[]; time: number }[] = [];
    for (const request of queries) {
      began = performance.now();
      const { results, notice } = await searchAt(hub.url, request.q, request);
      if (notice) throw new Error(notice);
      answers.push({ results, time: performance.now() - began });
    }
    return answers;
  } finally {
    await hub.stop();
  }
}

const shareFound = <T>(exact: T[], found: T[]): number =>
  exact.filter((one) => found.includes(one)).length / exact.length;

/** Exact search measures the query against every vector that the hub made. */
async function recalls(settings: SearchConfig & { folder: string }, served: SearchResult[][]) {
  const model = await loadModel({ ...settings, model: settings.model ?? '' });
  const cache = openVectorCache(settings.folder, await model.embed('Parley'));
  const byMeaning = shops.map((shop, at) =>
    indexVectors(
      shop,
      shop.map((one) => cache.get(names[at]!, meaningOf(one))!),
    ),
  );
  const byWords = shops.map((shop) => {
    const index = emptyWordIndex();
    for (const one of shop) addListing(index, one);
    return index;
  });
  const keys = new Map(shops.flatMap((shop, at) => shop.map((one) => [one, `${names[at]} ${one.id}`] as const)));
  const sellerOf = (one: Listing) => keys.get(one)?.split(' ')[0];
  const topTen = (list: { item: Listing }[]): string[] => list.slice(0, 10).map(({ item }) => keys.get(item)!);

  const [semantic, final]: [number[], number[]] = [[], []];
  for (const [at, request] of queries.entries()) {
    const [vector, passes, terms] = [await model.embed(request.q), filterOf(request), termsOf(request.q)];
    const exact = keepBestOfSellers<Listing>(DEPTH);
    for (const { listings, vectors } of byMeaning) {
      listings.forEach((one, position) => passes(one) && exact.offer(one, dot(vectors[position]!, vector)));
      exact.endSeller();
    }
    semantic.push(shareFound(topTen(exact.sorted()), topTen(nearest(byMeaning, vector, passes, DEPTH))));
    const near = exact.sorted().filter(({ score }) => score >= settings.minSimilarity);
    const options = { k: settings.k, hasNumber: terms.words.some(isNumber), byCode: [], sellerOf };
    const fused = topTen(fuse(matchWords(byWords, terms, passes, DEPTH), near, options));
    const got = served[at]!.map(({ agent, id }) => `${agent.handle.split('%')[0]} ${id}`);
    if (fused.length > 0) final.push(shareFound(fused, got));
  }
  cache.close();
  return { semantic: mean(semantic), final: mean(final) };
}

export async function measure(given: object, folder: string): Promise<Verdict[]> {
  mkdirSync(folder, { recursive: true });
  const search = searchConfigSchema.parse(given);
  const answers = await overHttp(search, folder);
  const times = answers.map(({ time }) => time).sort((a, b) => a - b);
  const [p50 = 0, p95 = 0, p99 = 0] = [0.5, 0.95, 0.99].map((share) => times[Math.ceil(share * times.length) - 1]);
  console.log(`${times.length} queries: p50 ${p50.toFixed(1)} ms, p95 ${p95.toFixed(1)} ms, p99 ${p99.toFixed(1)} ms`);

  const served = answers.map(({ results }) => results);
  const { semantic, final } = await recalls({ ...search, folder }, served);
  console.log(`recall@10 against exact search: ${final.toFixed(3)} as served, ${semantic.toFixed(3)} by meaning alone`);
  return [
    ['p95 under 100 ms', p95 < 100],
    ['recall@10 of at least 0.95', Math.min(semantic, final) >= 0.95],
  ];
}
