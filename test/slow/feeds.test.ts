import { randomBytes } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import type { ServerResponse } from 'node:http';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { calendar, event } from '../../src/calendar/ics/testing/calendars.ts';
import { feedAddress, MAX_FEED_BYTES } from '../../src/protocol/feeds.ts';
import { DAY, floorTo, HOUR } from '../../src/time/units.ts';
import { stoppedAfterTest } from '../support/linked-commands.ts';
import { startLocalServer } from '../support/local-server.ts';
import { commandLinePerson, scratchFolder, startHubProcess } from '../support/processes.ts';
import { approveFirst, createWorld, link, settle } from '../support/world.ts';

const START = floorTo(Date.now(), HOUR) + 3 * DAY;
const SLOT = [START, START + HOUR] as const;
const busyHour = event(`DTSTART:${new Date(START).toISOString().replace(/[-:]|\.000/g, '')}`, 'DURATION:PT1H');

/** Small as it travels, so only counting what it unpacks to can stop it. */
const overTheLimit = () =>
  Buffer.concat([gzipSync(calendar()), ...Array<Buffer>(200).fill(gzipSync(Buffer.alloc(2 ** 20, 32)))]);

async function startFeed(text: string) {
  const feed = { fetches: 0, answer: (response: ServerResponse): unknown => response.end(text) };
  const server = await startLocalServer((_, response) => {
    feed.fetches++;
    feed.answer(response);
  });
  onTestFinished(server.close);
  return Object.assign(feed, { host: server.host, url: `${server.url}/private-s3cret/basic.ics` });
}

async function setUp(text: string) {
  const world = createWorld();
  const feed = await startFeed(text);
  const hub = await world.hub({ allowedHosts: [feed.host] });
  return { world, feed, hub, anna: await world.person(hub, 'Anna') };
}

test('webcal means https, and other schemes are no feed', () => {
  expect(feedAddress(' WEBCAL://example.org/a.ics#x ')).toBe('https://example.org/a.ics');
  expect(feedAddress('ftp://example.org/a.ics')).toBeUndefined();
});

test('a compressed feed far larger than a frame is read', async () => {
  const { feed, anna } = await setUp('');
  const padded = calendar(event('DTSTART:20200101T100000Z', `DESCRIPTION:${'x'.repeat(2_000_000)}`), busyHour);
  feed.answer = (response) => response.setHeader('content-encoding', 'gzip').end(gzipSync(`\uFEFF${padded}`));
  await anna.saveCalendar(await anna.draftFeed(feed.url));
  expect(await anna.conflictsAt(SLOT)).toMatchObject([{ kind: 'calendar' }]);
  expect(JSON.stringify(await anna.calendars())).not.toContain('s3cret');
});

test('a feed whose server hangs up while the hub is still unpacking it is read to its end', async () => {
  const { feed, anna } = await setUp('');
  const filler = gzipSync(randomBytes(50_000).toString('hex').replace(/./g, '$&'.repeat(200)));
  const [start = '', end = ''] = calendar(event('DTSTART:20200101T100000Z', 'DESCRIPTION:FILLER'), busyHour).split(
    'FILLER',
  );
  feed.answer = (response) => {
    const { socket } = response;
    response
      .setHeader('content-encoding', 'gzip')
      .end(Buffer.concat([gzipSync(start), filler, gzipSync(end)]), () => socket?.end());
  };
  await anna.saveCalendar(await anna.draftFeed(feed.url));
  expect(await anna.conflictsAt(SLOT)).toHaveLength(1);
});

test('each failure has its code, and the last good data stays with its age', async () => {
  const { feed, anna } = await setUp(calendar(busyHour));
  const { readAt } = await anna.saveCalendar(await anna.draftFeed(feed.url));
  const failures: [string, typeof feed.answer][] = [
    ['feed-login-page', (response) => response.end('<!DOCTYPE html><p>BEGIN:VCALENDAR')],
    ['feed-not-a-calendar', (response) => response.end('{"a": 1}')],
    ['feed-denied', (response) => response.writeHead(401).end()],
    ['feed-denied', (response) => response.writeHead(403).end()],
    ['feed-not-found', (response) => response.writeHead(404).end()],
    ['feed-unreachable', (response) => response.writeHead(503).end()],
    ['feed-unreachable', (response) => response.destroy()],
    ['feed-too-large', (response) => response.writeHead(200, { 'content-length': MAX_FEED_BYTES + 1 }).write('B')],
    ['too-large', (response) => response.setHeader('content-encoding', 'gzip').end(overTheLimit())],
    ['cut-short', (response) => response.end(calendar(busyHour).slice(0, -20))],
  ];
  for (const [problem, answer] of failures) {
    feed.answer = answer;
    expect(await anna.refreshFeeds({ force: true })).toMatchObject([{ problem, readAt }]);
  }
  expect(await anna.conflictsAt(SLOT)).toHaveLength(1);

  feed.answer = (response) => response.end(calendar());
  expect((await anna.refreshFeeds({ force: true }))[0]).not.toHaveProperty('problem');
  expect(await anna.conflictsAt(SLOT)).toEqual([]);
});

test('a hub fetches only for its devices, and only where it may', async () => {
  const { world, feed, hub, anna } = await setUp(calendar());
  const unsigned = await fetch(`${hub.url}/api/v1/feed`, { method: 'POST', body: JSON.stringify({ url: feed.url }) });
  expect(unsigned.status).toBe(401);
  const other = await startFeed(calendar());
  feed.answer = (response) => response.writeHead(302, { location: other.url }).end();
  await expect(anna.draftFeed(feed.url)).rejects.toMatchObject({ code: 'blocked-host' });
  const boris = await world.person(await world.hub(), 'Boris');
  await expect(boris.draftFeed(other.url)).rejects.toMatchObject({ code: 'blocked-host' });
  expect([feed.fetches, other.fetches]).toEqual([1, 0]);
});

test('a connected agent refreshes when it is due, and a new warning is news once', async () => {
  const { world, feed, anna } = await setUp(calendar());
  await anna.saveCalendar(await anna.draftFeed(feed.url));
  expect(await anna.refreshFeeds()).toEqual([]);
  feed.answer = (response) => response.end(calendar(busyHour, event('DTSTART:soon')));
  world.skip(HOUR);
  anna.stayConnected(() => undefined);
  await expect.poll(() => anna.conflictsAt(SLOT), { timeout: 20_000 }).toHaveLength(1);
  await anna.refreshFeeds({ force: true });
  expect(await anna.news()).toMatchObject([{ kind: 'calendar-warning', warnings: [{ code: 'unreadable-event' }] }]);
});

test('a hanging feed holds up no message, and an event added since stops a confirmation', async () => {
  const { world, feed, hub, anna } = await setUp(calendar());
  const boris = await world.person(hub, 'Boris');
  const id = await link(anna, boris);
  await anna.saveCalendar(await anna.draftFeed(feed.url));
  const hanging = new Promise<ServerResponse>((resolve) => (feed.answer = resolve));
  const refreshing = anna.refreshFeeds({ force: true });
  const response = await hanging;
  await boris.propose(id, { slots: [SLOT], despite: [] });
  await settle(boris, anna);
  expect(await anna.pending()).toMatchObject([{ choices: [{ conflicts: [] }] }]);
  response.end(calendar());
  await refreshing;

  feed.answer = (next) => next.end(calendar(busyHour));
  await expect(approveFirst(anna)).rejects.toMatchObject({ code: 'conflict' });
});

test('calendar add takes an address that the hub never keeps, and reports as busy does', async () => {
  const feed = await startFeed(calendar(busyHour, event('DTSTART:soon')));
  const hub = stoppedAfterTest(await startHubProcess({ args: ['--allow-host', feed.host] }));
  const anna = await commandLinePerson(hub.url, 'Anna');
  const added = await anna.attempt('calendar', 'add', feed.url, '--json');
  expect(added.stderr).toMatch(/^Warning: Left out 1 event/);
  expect(JSON.parse(added.stdout)).toMatchObject({ kind: 'feed', warnings: [{ code: 'unreadable-event', count: 1 }] });
  feed.answer = (response) => response.writeHead(403).end();
  expect(await anna.run('calendar', 'refresh')).toMatchObject([{ problem: { code: 'feed-denied' } }]);
  expect(hub.output() + readFileSync(join(hub.data, 'hub.db-wal'), 'latin1')).not.toContain('s3cret');

  const page = join(scratchFolder(), 'login.ics');
  writeFileSync(page, '<html>');
  const { exitCode, stdout, stderr } = await anna.attempt('calendar', 'add', page, '--json');
  expect([exitCode, JSON.parse(stdout).error.code, stderr.startsWith(page)]).toEqual([1, 'web-page', true]);
});
