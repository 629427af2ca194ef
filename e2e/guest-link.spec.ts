import { gzipSync } from 'node:zlib';
import { commandLinePerson } from '../test/support/processes.ts';
import { inDays, iso, ZONE } from './support/calendars.ts';
import { expect, test } from './support/fixtures.ts';
import { savedStart } from './support/guests.ts';
import { button, heading } from './support/steps.ts';

const MOST_SCRIPT_BYTES = 120_000;

test('of two guests who race for a link for one, exactly one wins, on a small page of its own', async ({ stage }) => {
  const hub = await stage.hub();
  const [anna, ...phones] = await Promise.all([
    commandLinePerson(hub.url, 'Anna', '--zone', ZONE),
    stage.phone(hub.url),
    stage.phone('about:blank'),
  ]);
  const starts = [inDays(2, 10), inDays(3, 10)];
  const made = await anna.run<{ id: string; link: string }>(
    'guest-link',
    'new',
    ...starts.flatMap((at) => ['--at', iso(at)]),
    '--minutes',
    '30',
  );
  // The first has the app's service worker, which must leave this page alone.
  await phones[0].page.waitForFunction(() => navigator.serviceWorker.controller);
  const scripts = new Set<string>();
  phones[1].page.on('request', (request) => request.resourceType() === 'script' && scripts.add(request.url()));

  // Neither answer reaches the hub before both are on their way.
  const held: (() => Promise<void>)[] = [];
  for (const [index, { page }] of phones.entries()) {
    await page.goto(made.link);
    await page.getByRole('radio').nth(index).check();
    await page.getByLabel('Your name').fill(`Guest ${index}`);
  }
  for (const { context, page } of phones) {
    await context.route('**/answer', (route) => void held.push(() => route.continue()));
    await button(page, 'Book this time').click();
  }
  await expect.poll(() => held.length).toBe(2);
  await Promise.all(held.map((release) => release()));

  const outcomes = await Promise.all(
    phones.map(({ page }) => heading(page, /It’s booked|This link has been used/).innerText()),
  );
  expect(outcomes.map((text) => text.trim()).toSorted()).toEqual(['It’s booked', 'This link has been used']);
  const winner = outcomes.findIndex((text) => text.includes('booked'));
  const { page } = phones[winner] ?? phones[0];
  await page.reload();
  expect(await savedStart(page)).toBe(starts[winner]);
  const { status, slot, link } = await anna.run<{ status: string; slot: string[]; link: object }>('answers', made.id);
  expect([status, Date.parse(slot[0] ?? ''), link]).toMatchObject([
    'confirmed',
    starts[winner],
    { guests: [{ name: `Guest ${winner}` }] },
  ]);

  const stored = await phones[1].page.evaluate(async () => [
    Object.keys(localStorage).length,
    await indexedDB.databases(),
    document.cookie,
    await navigator.serviceWorker.getRegistrations(),
  ]);
  expect(stored).toEqual([1, [], '', []]);
  const texts = await Promise.all([...scripts].map(async (url) => (await fetch(url)).text()));
  const size = texts.reduce((sum, script) => sum + gzipSync(script).length, 0);
  expect(size).toBeGreaterThan(0);
  expect(size).toBeLessThanOrEqual(MOST_SCRIPT_BYTES);
});
