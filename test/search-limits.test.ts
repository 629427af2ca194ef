import { Readable } from 'node:stream';
import { expect, onTestFinished, test } from 'vitest';
import { createCatalogues, HUB_TOTALS, type Catalogue } from '../src/hub/search/catalogues.ts';
import { partsOf } from '../src/hub/search/upload.ts';
import { openSqliteStorage } from '../src/hub/storage/sqlite.ts';
import { update } from '../src/hub/storage/storage.ts';
import { LISTING_LIMITS } from '../src/protocol/public/listing.ts';
import { startLocalServer } from './support/local-server.ts';
import { scratchFolder } from './support/processes.ts';
import { claimSeller, handlesFor, listing, searchAt } from './support/sellers.ts';
import { createWorld } from './support/world.ts';

const LINE_BYTES = 128 * 1024;
const paddedLine = (at: number) => Buffer.from(`${JSON.stringify(listing(`item ${at}`)).padEnd(LINE_BYTES - 1)}\n`);

function* paddedLines(count: number, ...after: string[]) {
  for (let at = 0; at < count; at++) yield paddedLine(at);
  yield* after.map((text) => Buffer.from(text));
}

/** The seller `first` has one listing, and `grow` makes the stored record say that there is more. */
async function shelf() {
  const storage = openSqliteStorage(scratchFolder(), Date.now);
  onTestFinished(() => storage.close());
  const others = Array.from({ length: HUB_TOTALS.sellers }, (_, at) => `seller-${at}`);
  const catalogues = createCatalogues(storage, ['first', 'second', ...others], Date.now);
  const upload = (seller: string, body: Iterable<Buffer>) =>
    catalogues.replace(seller, 'key', partsOf(Readable.from(body)));
  await upload('first', paddedLines(1));
  const [first] = await catalogues.all();
  const grow = (more: (like: Catalogue) => Catalogue[]) =>
    update<Catalogue[]>(storage.records, 'search.catalogues', () => ({ value: [first!, ...more(first!)] }));
  return { catalogues, upload, grow, others };
}

test('a catalogue may have just as many bytes as the limit, and an endless one is cut off', async () => {
  const { catalogues, upload } = await shelf();
  const lines = LISTING_LIMITS.catalogueBytes / LINE_BYTES;
  expect(await upload('first', paddedLines(lines))).toBe(lines);
  await expect(upload('first', paddedLines(lines, ' '))).rejects.toThrow('over 64 MB. The old listings were kept.');
  await expect(upload('first', paddedLines(Infinity))).rejects.toThrow('over 64 MB');
  await expect(upload('first', paddedLines(1, 'x'.repeat(300_000)))).rejects.toThrow('A line is too long');
  expect(await catalogues.all()).toMatchObject([{ listings: lines }]);
});

test('a hub that is full of bytes takes a replacement, and nothing more', async () => {
  const { upload, grow } = await shelf();
  await grow((like) => [{ ...like, seller: 'second', bytes: HUB_TOTALS.megabytes * 1024 ** 2 - like.bytes }]);
  expect(await upload('first', paddedLines(1))).toBe(1);
  await expect(upload('first', paddedLines(2))).rejects.toThrow('at most 256 megabytes');
});

test('a hub that is full of sellers takes a new one only when another leaves', async () => {
  const { upload, grow, others } = await shelf();
  await grow((like) => others.slice(1).map((seller) => ({ ...like, seller })));
  expect(await upload('first', paddedLines(2))).toBe(2);
  await expect(upload('second', paddedLines(1))).rejects.toThrow('at most 2000 sellers');
  await upload('first', []);
  expect(await upload('second', paddedLines(1))).toBe(1);
});

test('a slow peer is waited for in full only while there is nothing else to show', async () => {
  const held: (() => void)[] = [];
  const peer = await startLocalServer((_, response) => {
    held.push(() => response.end(JSON.stringify({ results: [], mode: 'text', missing_peers: [] })));
  });
  onTestFinished(peer.close);
  const config = { directory: handlesFor('mebel'), search: { peers: [peer.url], peerTimeoutMs: 3000 } };
  const hub = await createWorld().hub({ allowedHosts: [peer.host], config });
  const publish = await claimSeller(hub.url, 'mebel');
  await publish([listing('Sofa')]);

  const patient = searchAt(hub.url, 'kettle');
  await expect.poll(() => held.length, { timeout: 20_000 }).toBe(1);
  expect(await searchAt(hub.url, 'sofa')).toMatchObject({ results: [{}], missing_peers: [{ reason: 'slow' }] });
  // The search that began earlier is still waiting.
  for (const answer of held) answer();
  expect((await patient).missing_peers).toEqual([]);
});
