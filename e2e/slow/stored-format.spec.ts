import { readFile } from 'node:fs/promises';
import { leaveApp } from '../support/device.ts';
import { expect, test } from '../support/fixtures.ts';
import { button, goTo, link, section } from '../support/steps.ts';

/** Writes the records as format 1 lays them out in IndexedDB, with none of the app's own code. */
async function layOutFormatOne(records: Record<string, unknown>): Promise<void> {
  const key = await crypto.subtle.generateKey({ name: 'AES-GCM', length: 256 }, false, ['encrypt', 'decrypt']);
  const stored = await Promise.all(
    Object.entries(records).map(async ([name, value]) => {
      if (!name.startsWith('secret')) return [name, value] as const;
      const iv = crypto.getRandomValues(new Uint8Array(12));
      const plaintext = new TextEncoder().encode(JSON.stringify(value));
      return [name, { iv, ciphertext: await crypto.subtle.encrypt({ name: 'AES-GCM', iv }, key, plaintext) }] as const;
    }),
  );
  const opening = indexedDB.open('parley', 1);
  opening.onupgradeneeded = () => {
    opening.result.createObjectStore('device').put(key, 'wrapping-key');
    const entries = opening.result.createObjectStore('entries');
    for (const [name, value] of stored) entries.put(value, name);
  };
  await new Promise((done) => (opening.onsuccess = done));
  opening.result.close();
}

test('what format 1 stored in IndexedDB opens whole', async ({ stage }) => {
  const hub = await stage.hub();
  const { page } = await stage.phone(`${hub.url}/healthz`);
  await leaveApp(page);
  const dump = await readFile('test/fixtures/v1/store.json', 'utf8');
  await page.evaluate(layOutFormatOne, JSON.parse(dump.replaceAll('https://hub.example', hub.url)));
  await page.goto(hub.url);

  await expect(section(page, 'Coming up')).toContainText(/7 Jan 2100.*Confirmed.*10 Jan 2100.*Waiting for an answer/);
  await goTo(page, 'Calendar');
  await expect(section(page, 'My calendars')).toContainText('1 event');
  await expect(section(page, 'Blocked time')).toContainText('Away');
  await goTo(page, 'People');
  await expect(link(page, 'Vera')).toBeVisible();
  await link(page, 'Unused invite').click();
  await button(page, 'Copy link').click();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toContain(`${hub.url}/a/`);
});
