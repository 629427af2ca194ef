import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { describe, expect, onTestFinished, test } from 'vitest';
import { createCatalogues, HUB_TOTALS } from '../src/hub/search/catalogues.ts';
import { openSqliteStorage } from '../src/hub/storage/sqlite.ts';
import { authorization } from '../src/protocol/device-http.ts';
import { didOf, handleAt } from '../src/protocol/public/handle.ts';
import { CATALOGUE_LIFETIME, cataloguePath } from '../src/protocol/public/listing.ts';
import { SEARCH_PATH, SEARCH_STATUS_PATH, type SearchResponse } from '../src/protocol/public/search.ts';
import { publishListings } from '../src/shop/listings/publish.ts';
import { FIRM, party } from '../src/trust/testing/parties.ts';
import { parley, scratchFolder, startHubProcess } from './support/processes.ts';
import { claimSeller, handlesFor, keysOf, listing, namesAt, searchAt } from './support/sellers.ts';
import { createWorld } from './support/world.ts';

const anchor = party('anchor');
const config = { directory: { ...handlesFor('mebel', 'tehnika'), anchors: [anchor.anchor] } };
const statusAt = async (url: string): Promise<unknown> => (await fetch(url + SEARCH_STATUS_PATH)).json();
const many = (word: string, count: number) => Array.from({ length: count }, (_, at) => listing(`${word} ${at}`));

async function openShop(...names: string[]) {
  const world = createWorld();
  const hub = await world.hub({ config });
  const publish = await claimSeller(hub.url, 'mebel', world);
  if (names.length > 0) await publish(names.map((name) => listing(name)));
  return { world, hub, publish };
}

describe('search by words', () => {
  test('gives the listing with its agent, and says that it had no model', async () => {
    const { hub, publish } = await openShop();
    await publish([listing('Sofa Oslo', { id: 'A-1', description: 'Grey', priceKopecks: 7_900_050 }), listing('Lamp')]);
    const agent = {
      handle: `mebel%23127.0.0.1:${hub.port}`,
      name: 'Shop mebel',
      endpoint: expect.stringContaining(hub.url),
    };
    const found = { id: 'A-1', name: 'Sofa Oslo', summary: 'Grey', price: 79_000.5, price_kopecks: 7_900_050 };
    expect(await searchAt(hub.url, 'sofas')).toEqual({
      results: [{ ...found, available: true, relevance_score: 0.8, trust_score: 0, agent }],
      mode: 'text',
      notice: expect.stringContaining('no embedding model'),
      missing_peers: [],
    });
    expect(await namesAt(hub.url, 'a-1')).toEqual(['Sofa Oslo']);
  });

  test('knows word forms, ё, accents and model numbers', async () => {
    const phones = [
      'iPhone 15 Pro 256 GB',
      'iPhone 15 Pro Max 512GB',
      'iPhone 14 Pro Max 256GB',
      'iPhone 15 Pro Max 256 ГБ',
    ];
    const { hub } = await openShop(
      'Диван угловой',
      'Ёлка зелёная',
      'Café table',
      'Матрас 160х200',
      'Кабель 1,5 м',
      ...phones,
    );
    for (const [q, name] of Object.entries({
      диванов: 'Диван угловой',
      'зеленые елки': 'Ёлка зелёная',
      CAFE: 'Café table',
      '160x200': 'Матрас 160х200',
      '1.5': 'Кабель 1,5 м',
      'iPhone 15 Pro Max 256GB': phones[3],
      'iphone15 pro 256gb': phones[0],
    })) {
      expect([q, (await namesAt(hub.url, q))[0]]).toEqual([q, name]);
    }
    expect(await namesAt(hub.url, '" OR * for the')).toEqual([]);
  });

  test('filters before it ranks, so a cheap listing is found behind many better ones', async () => {
    const { hub, publish } = await openShop();
    await publish([
      ...many('Sofa', 300),
      listing('Very old worn sofa', { priceKopecks: 50_050, available: false }),
      listing('Sofa', { priceKopecks: null }),
    ]);
    for (const filter of [{ maxKopecks: 50_050 }, { available: false }]) {
      expect(await namesAt(hub.url, 'sofa', filter)).toEqual(['Very old worn sofa']);
    }
    expect(await namesAt(hub.url, 'sofa', { maxKopecks: 50_049 })).toEqual([]);
    expect(await namesAt(hub.url, 'sofa', { minKopecks: 100_001 })).toEqual([]);
    expect(await namesAt(hub.url, 'sofa', { available: true, limit: 50 })).toHaveLength(50);
  });

  test('lets trust decide between equals, and not over a better match', async () => {
    const { hub } = await openShop('Kettle', 'Steam iron');
    const subject = { id: didOf(handleAt(hub.url, 'tehnika')), key: keysOf('tehnika').signing.did };
    const credentials = [anchor.issue({ subject }, { claims: FIRM })];
    await (
      await claimSeller(hub.url, 'tehnika', { credentials })
    )([listing('Kettle'), listing('Iron pan')]);
    const sellers = async (q: string) => (await searchAt(hub.url, q)).results.map(({ agent }) => agent.name);
    expect(await sellers('kettle')).toEqual(['Shop tehnika', 'Shop mebel']);
    expect(await sellers('steam iron')).toEqual(['Shop mebel', 'Shop tehnika']);
  });

  test('refuses a bad request by naming the parameter, and a flood', async () => {
    const hub = await createWorld().hub({ config: { search: { perCallerPerMinute: 1 } } });
    const ask = (query: string) => fetch(`${hub.url}${SEARCH_PATH}?${query}`);
    for (const query of ['q=+', `q=${'x'.repeat(301)}`, 'limit=51&q=a', 'max_price=1,200&q=a', 'available=1&q=a']) {
      const response = await ask(query);
      expect([response.status, await response.text()]).toEqual([400, expect.stringContaining(query.split('=')[0]!)]);
    }
    expect([(await ask('q=a')).status, (await ask('q=a')).status]).toEqual([200, 429]);
  });
});

describe('a catalogue', () => {
  test('is replaced whole, while searches go on', async () => {
    const { hub, publish } = await openShop();
    await publish([listing('first old'), ...many('chair', 3000), listing('last old')]);
    const before = await namesAt(hub.url, 'first last');
    const state = { isDone: false };
    const replaced = publish([listing('first new'), ...many('table', 3000), listing('last new')]);
    void replaced.finally(() => (state.isDone = true));
    const seen = new Set([before.join()]);
    while (!state.isDone) seen.add((await namesAt(hub.url, 'first last')).join());
    expect([...seen.add((await namesAt(hub.url, 'first last')).join())]).toEqual([
      'first old,last old',
      'first new,last new',
    ]);
    expect(readdirSync(join(hub.data, 'blobs'))).toHaveLength(1);
  });

  test('stays as it was if the new one has a fault or is not the seller’s', async () => {
    const { world, hub, publish } = await openShop('Sofa');
    await expect(publish([...many('chair', 2000), listing('Bad', { priceKopecks: 0.5 })])).rejects.toThrow(
      'Line 2001: "priceKopecks"',
    );
    await expect(publish([listing('chair'), listing('chair')])).rejects.toThrow('Line 2: an earlier listing');
    const target = { method: 'PUT', path: cataloguePath('mebel') };
    const headers = { authorization: authorization(keysOf('mebel').signing, target, world.now()) };
    const cutShort = await fetch(hub.url + target.path, { ...target, headers, body: '{"id": "1", "na' });
    expect(await cutShort.text()).toContain('Line 1 is not JSON');
    const byAnother = {
      hubUrl: hub.url,
      name: 'mebel',
      key: keysOf('tehnika').signing,
      listings: [],
      now: world.now(),
    };
    await expect(publishListings(byAnother)).rejects.toMatchObject({ code: 'unknown-device' });
    expect(await namesAt(hub.url, 'sofa chair')).toEqual(['Sofa']);
    expect(readdirSync(join(hub.data, 'blobs'))).toHaveLength(1);
  });

  test('is refused if the hub has no room for it', async () => {
    const storage = openSqliteStorage(scratchFolder(), Date.now);
    onTestFinished(() => storage.close());
    const catalogues = createCatalogues(storage, ['a', 'b'], Date.now);
    const replace = (seller: string, count: number) =>
      catalogues.replace(seller, 'key', Readable.from([{ bytes: Buffer.from('[]'), count }]));
    await Promise.all([replace('a', HUB_TOTALS.listings - 1), replace('b', 1)]);
    await expect(replace('b', 2)).rejects.toThrow('at most 250000 listings');
    expect((await catalogues.all()).find(({ seller }) => seller === 'b')?.listings).toBe(1);
  });

  test('goes when it is withdrawn or not renewed', async () => {
    const { world, hub, publish } = await openShop('Sofa');
    const state = async () => [await namesAt(hub.url, 'sofa'), await statusAt(hub.url)];
    expect(await state()).toEqual([['Sofa'], { sellers: 1, peers: 0 }]);
    await publish([]);
    expect(await state()).toEqual([[], { sellers: 0, peers: 0 }]);
    await publish([listing('Sofa')]);
    world.skip(CATALOGUE_LIFETIME);
    expect(await state()).toEqual([[], { sellers: 0, peers: 0 }]);
  });

  test('outlives a restart, but not its seller’s hold on the name', async () => {
    const { world, hub } = await openShop('Sofa');
    await hub.close();
    const { data, port } = hub;
    const again = await world.hub({ data, port, config });
    await expect.poll(() => namesAt(hub.url, 'sofa')).toEqual(['Sofa']);
    await again.close();
    const keys = keysOf('heir');
    await world.hub({ data, port, config: { directory: { handles: { mebel: { key: keys.signing.did } } } } });
    await expect.poll(() => claimSeller(hub.url, 'mebel', { keys })).toBeTypeOf('function');
    expect(await namesAt(hub.url, 'sofa')).toEqual([]);
  });
});

test('the command checks a file and searches a hub whose model cannot be loaded', async () => {
  const folder = scratchFolder();
  const [settings, file] = [join(folder, 'hub.json'), join(folder, 'price.csv')];
  writeFileSync(settings, JSON.stringify({ ...config, search: { model: folder, runtime: folder } }));
  const hub = await startHubProcess({ args: ['--config', settings] });
  onTestFinished(() => hub.stop());
  expect((await searchAt(hub.url, 'диван')).notice).toBe('This hub has no listings.');
  expect([hub.output().includes('words only'), existsSync(join(hub.data, 'search'))]).toEqual([false, false]);

  writeFileSync(file, 'Артикул;Название;Цена\n1;Диван;1,200\n');
  expect(await parley(['listings', file])).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('Row 2') });
  writeFileSync(file, 'Артикул;Название;Цена\n1;Диван Осло;1 200,50\n2;Диван Рим;90 000\n');
  const { listings } = JSON.parse((await parley(['listings', file, '--json'])).stdout) as { listings: [] };
  await (
    await claimSeller(hub.url, 'mebel')
  )(listings);

  const search = (...more: string[]) => parley(['search', 'диваны', '--hub', hub.url, ...more]);
  const [shown, json] = await Promise.all([search('--max-price', '2 000'), search('--json')]);
  expect(shown.stdout).toBe(
    `Диван Осло: 1,200.50 RUB\n  item 1 from Shop mebel (mebel#127.0.0.1:${hub.port}), trust 0.00\n`,
  );
  expect(shown.stderr).toContain('the embedding model failed');
  expect((JSON.parse(json.stdout) as SearchResponse).results).toHaveLength(2);
  expect(hub.output()).toContain('@huggingface/transformers did not load');
});
