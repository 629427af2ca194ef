import { copyFileSync, readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createAgent } from '../src/agent/agent.ts';
import { actionFor } from '../src/agent/decisions.ts';
import { Refusal } from '../src/agent/refusal.ts';
import { openSqliteStorage } from '../src/hub/storage/sqlite.ts';
import { StorageFull } from '../src/hub/storage/storage.ts';
import { CHUNK_BYTES } from '../src/protocol/chunks.ts';
import type { HttpRequest } from '../src/protocol/device-http.ts';
import { MAX_FILE_BYTES } from '../src/protocol/limits.ts';
import { DAY } from '../src/time/units.ts';
import { blobsAt, createFileWorld } from './support/file-world.ts';
import { scratchFolder } from './support/processes.ts';
import { approveFirst, settle } from './support/world.ts';

type FileWorld = Awaited<ReturnType<typeof createFileWorld>>;

const cutAfter = (line: FileWorld['anna']['line'], count: number) => async () => {
  if (line.requests.length >= count) throw new TypeError('fetch failed');
};
const isChunk = ({ method, body }: HttpRequest) =>
  method === 'PUT' || (typeof body === 'string' && /"part":\d/.test(body));
/** Of a file of the usual size, whose third chunk is the only short one. */
const isThirdChunk = ({ body }: HttpRequest) =>
  typeof body === 'string' ? body.includes('"part":2') : !!body && body.length < CHUNK_BYTES;

test.each([0, CHUNK_BYTES, 5.5 * CHUNK_BYTES])(
  '%i bytes come only after a yes, and leave nothing behind',
  async (size) => {
    const { hub, anna, boris, offer } = await createFileWorld();
    const { id, theirs, bytes } = await offer(size, '../plan\u202e.pdf');
    expect(await boris.pending()).toMatchObject([
      {
        kind: 'tp.file.offer',
        from: { name: 'Anna' },
        shown: { name: 'plan.pdf', mediaType: 'application/pdf', size },
      },
    ]);
    await boris.runTransfers();
    expect(boris.line.requests).toEqual([]);
    const firstChunk = readFileSync(join(blobsAt(hub)[0] ?? '', '0'));
    expect(size > 0 && firstChunk.includes(bytes.subarray(0, 16))).toBe(false);

    await approveFirst(boris);
    await boris.runTransfers();
    expect(await boris.file(theirs)).toMatchObject({ state: 'received', canOpen: true, done: size });
    expect(boris.blob(theirs)?.equals(bytes)).toBe(true);
    expect([blobsAt(hub), anna.blob(id)]).toEqual([[], undefined]);
    await settle(boris, anna);
    expect(await anna.file(id)).toMatchObject({ state: 'received', canOpen: false });
  },
);

test('both directions resume after a lost connection and a reload, and two tabs move each chunk once', async () => {
  const { anna, boris, choose } = await createFileWorld();
  const { bytes } = await choose(9.5 * CHUNK_BYTES);
  async function breakAndResume(person: typeof anna, state: string) {
    person.line.before = cutAfter(person.line, 6);
    await person.runTransfers({ patience: 0 });
    const [file] = await person.files();
    expect(file).toMatchObject({ state, problem: 'hub-unreachable', canOpen: false });
    expect(file?.done).toBeGreaterThan(0);
    person.line.before = async () => undefined;
    person.line.requests.length = 0;
    await Promise.all([createAgent(person.ports).runTransfers(), createAgent(person.ports).runTransfers()]);
    expect(person.line.requests.filter(isChunk).length).toBeLessThanOrEqual(10 - (file?.done ?? 0) / CHUNK_BYTES);
  }
  await breakAndResume(anna, 'uploading');
  await settle(anna, boris);
  await approveFirst(boris);
  await breakAndResume(boris, 'downloading');
  expect(boris.blob((await boris.files())[0]?.id ?? '')?.equals(bytes)).toBe(true);
});

test('a download outlasts a restart of the hub, and rubbish in what it had kept', async () => {
  const { world, hub, anna, boris, offer } = await createFileWorld();
  const { theirs, bytes } = await offer(6 * CHUNK_BYTES);
  await anna.close();
  await approveFirst(boris);
  writeFileSync(boris.pathOf(theirs), Buffer.alloc(1.5 * CHUNK_BYTES));
  boris.line.before = async () => boris.line.requests.length === 4 && hub.close();
  const running = boris.runTransfers();
  await expect.poll(() => boris.file(theirs), { timeout: 20_000 }).toMatchObject({ problem: 'hub-unreachable' });
  await world.hub({ data: hub.data, port: hub.port });
  await running;
  expect(boris.blob(theirs)?.equals(bytes)).toBe(true);
});

test('a transfer that waits for the line can be cancelled, in both directions', async () => {
  const { hub, anna, boris, choose, offer } = await createFileWorld();
  async function cancelMidway(person: typeof anna, id: string) {
    person.line.before = async (request) => isThirdChunk(request) && cutAfter(person.line, 0)();
    const running = person.runTransfers();
    await expect.poll(() => person.file(id), { timeout: 20_000 }).toMatchObject({ problem: 'hub-unreachable' });
    await person.cancelFile(id);
    await running;
    person.line.before = async () => undefined;
    expect([person.blob(id), blobsAt(hub)]).toEqual([undefined, []]);
  }
  await cancelMidway(anna, (await choose()).id);
  const { theirs } = await offer();
  await approveFirst(boris);
  await cancelMidway(boris, theirs);
  await settle(boris, anna);
  expect(await anna.files()).toMatchObject([{ state: 'declined' }, { state: 'cancelled' }]);
});

test.each<[string, 'anna' | 'boris', (world: FileWorld, ids: { id: string; theirs: string }) => Promise<void>]>([
  ['a refusal', 'boris', ({ boris }, { theirs }) => boris.cancelFile(theirs)],
  ['a withdrawal', 'anna', ({ anna }, { id }) => anna.cancelFile(id)],
  ['the sender’s revocation', 'anna', ({ anna, linkId }) => anna.revoke(linkId)],
  ['the recipient’s revocation', 'boris', ({ boris, linkId }) => boris.revoke(linkId)],
])('%s deletes the file at the hub while the other phone is off', async (_, who, end) => {
  const world = await createFileWorld();
  await end(world, await world.offer(100));
  await world[who].sync();
  await world[who].doChores();
  expect(blobsAt(world.hub)).toEqual([]);
  await settle(world.anna, world.boris);
  expect(await world.boris.pending()).toEqual([]);
  expect((await world.anna.files())[0]?.state).toMatch(/^(declined|cancelled)$/);
});

test.each<[string, (chunk: (index: number) => string) => void]>([
  ['cut', (chunk) => truncateSync(chunk(1), 5000)],
  ['reordered', (chunk) => copyFileSync(chunk(0), chunk(1))],
])('a %s chunk is named, and leaves no partial file', async (_, spoil) => {
  const { hub, anna, boris, offer } = await createFileWorld();
  const { id, theirs } = await offer();
  spoil((index) => join(blobsAt(hub)[0] ?? '', String(index)));
  await approveFirst(boris);
  await boris.runTransfers();
  await settle(boris, anna);
  const failed = { state: 'failed', problem: 'file-damaged', canOpen: false };
  expect([await boris.file(theirs), await anna.file(id), boris.blob(theirs)]).toMatchObject([
    failed,
    failed,
    undefined,
  ]);
});

test('a file that changed during its upload fails on its hash', async () => {
  const { anna, boris, choose } = await createFileWorld();
  const { id, bytes } = await choose();
  anna.line.before = async (request) => isThirdChunk(request) && cutAfter(anna.line, 0)();
  await anna.runTransfers({ patience: 0 });
  writeFileSync(anna.pathOf(id), Buffer.alloc(bytes.length));
  anna.line.before = async () => undefined;
  await anna.runTransfers();
  await settle(anna, boris);
  await approveFirst(boris);
  await boris.runTransfers();
  const [file] = await boris.files();
  expect([file, boris.blob(file?.id ?? '')]).toMatchObject([{ problem: 'file-wrong-hash', canOpen: false }, undefined]);
});

test('a full disk leaves no partial file, and the offer can be accepted again', async () => {
  const { boris, offer } = await createFileWorld();
  const { theirs, bytes } = await offer();
  const { openWriter } = boris.bulk.blobs;
  boris.bulk.blobs.openWriter = async (...args) => {
    const writer = await openWriter(...args);
    return { ...writer, append: (chunk) => writer.append(chunk).then(() => Promise.reject(new Refusal('disk-full'))) };
  };
  await approveFirst(boris);
  await boris.runTransfers();
  expect([await boris.pending(), boris.blob(theirs)]).toMatchObject([[{ problem: 'disk-full' }], undefined]);
  boris.bulk.blobs.openWriter = openWriter;
  await approveFirst(boris);
  await boris.runTransfers();
  expect(boris.blob(theirs)?.equals(bytes)).toBe(true);
});

test('the limit, a full quota and a full hub each have a code, and expiry frees the space', async () => {
  const data = scratchFolder();
  let now = Date.now;
  const storage = openSqliteStorage(data, () => now());
  const { world, anna, boris, linkId, offer } = await createFileWorld({
    storage,
    config: { limits: { filesPerDevice: 1 } },
  });
  now = world.now;
  const huge = { name: 'a', mediaType: '', size: MAX_FILE_BYTES + 1 };
  await expect(anna.offerFile(linkId, huge, async () => undefined)).rejects.toMatchObject({ code: 'file-too-large' });
  const first = await offer(600);
  const second = await offer(600);
  expect([await anna.file(second.id), anna.blob(second.id)]).toMatchObject([{ problem: 'quota-full' }, undefined]);

  const [action] = (await boris.pending()).map((decision) => actionFor(decision));
  world.skip(7 * DAY);
  await expect(action && boris.perform(action, await boris.approve(action))).rejects.toMatchObject({
    code: 'file-expired',
  });
  await storage.sweep();
  expect([await boris.pending(), blobsAt({ data }), await anna.file(first.id)]).toMatchObject([
    [],
    [],
    { state: 'expired' },
  ]);

  storage.blobs.put = () => Promise.reject(new StorageFull());
  expect(await anna.file((await offer(600)).id)).toMatchObject({ state: 'failed', problem: 'hub-full' });
  expect(blobsAt({ data })).toEqual([]);
});

test('an offer outside the scope is refused, and its space is freed', async () => {
  const { hub, anna, boris, linkId, offer, choose } = await createFileWorld();
  await boris.setScopes(linkId, ['meeting']);
  const { id } = await offer(100);
  await anna.doChores();
  expect([await boris.files(), await anna.file(id), blobsAt(hub)]).toMatchObject([
    [],
    { problem: 'outside-scope' },
    [],
  ]);
  await expect(choose(100)).rejects.toMatchObject({ code: 'outside-scope' });
});

test('the sender’s address serves only what the peer has freshly signed', async () => {
  const { world, boris, offer } = await createFileWorld();
  await offer();
  await approveFirst(boris);
  boris.line.before = cutAfter(boris.line, 1);
  await boris.runTransfers({ patience: 0 });
  const { url, request } = JSON.parse(boris.line.requests[0]?.body as string) as { url: string; request: object };
  const post = (change: object) =>
    fetch(`${url}files`, { method: 'POST', body: JSON.stringify({ ...request, ...change }) });
  expect((await post({})).status).toBe(200);
  for (const part of [1, 'release'])
    expect(await (await post({ part })).json()).toMatchObject({ error: { code: 'not-allowed' } });
  world.skip(DAY);
  expect(await (await post({})).json()).toMatchObject({ error: { code: 'stale' } });
});
