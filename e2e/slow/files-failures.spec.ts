import { randomBytes } from 'node:crypto';
import { copyFileSync, readdirSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { MAX_FILE_BYTES } from '../../src/protocol/limits.ts';
import { DAY } from '../../src/time/units.ts';
import { commandLinePerson } from '../../test/support/processes.ts';
import {
  chooseFile,
  fileOnDisk,
  filesOnDevice,
  MB,
  offerOf,
  save,
  sendByCommand,
  serviceWorkerReady,
} from '../support/files.ts';
import { expect, test } from '../support/fixtures.ts';
import { borisWithAnna } from '../support/linked.ts';
import { button, goTo, link, linkWithCommandLine, section } from '../support/steps.ts';

test('each failure says what happened, and leaves no partial file', async ({ stage }) => {
  const hub = await stage.hub({ args: ['--limits-file-megabytes-per-device', '20'] });
  const phone = await stage.phone(hub.url);
  const { page, context } = phone;
  const anna = await borisWithAnna(phone, hub);
  const annasPage = page.url();
  const bytes = randomBytes(3 * MB);
  const shelf = join(hub.data, 'blobs');

  async function expectFailure(message: string): Promise<void> {
    await expect(page.locator('main').getByText(message).first()).toBeVisible();
    await expect(button(page, 'Save')).toHaveCount(0);
    await expect.poll(() => filesOnDevice(page)).toBe(0);
    await expect.poll(() => readdirSync(shelf)).toEqual([]);
    await page.goto(annasPage);
  }
  const chunk = (index: number) => join(shelf, readdirSync(shelf)[0] ?? '', String(index));

  for (const [name, damage] of [
    ['cut.bin', () => truncateSync(chunk(2), 1000)],
    ['reordered.bin', () => copyFileSync(chunk(0), chunk(1))],
  ] as const) {
    await test.step(name, async () => {
      await sendByCommand(anna, 'Boris', name, bytes);
      damage();
      await button(offerOf(page, name), 'Accept').click();
      await expect(page.getByRole('alert')).toBeVisible();
      await expectFailure('The file was cut short or changed on the way');
    });
  }

  await test.step('a wrong hash', async () => {
    await sendByCommand(anna, 'Boris', 'other.bin', bytes);
    await expect(offerOf(page, 'other.bin')).toBeVisible();
    // No honest sender offers a wrong hash, so the stored offer is given one.
    await page.evaluate(async () => {
      const opening = indexedDB.open('parley');
      await new Promise((done) => (opening.onsuccess = done));
      const change = opening.result.transaction('entries', 'readwrite');
      const walk = change.objectStore('entries').openCursor();
      walk.onsuccess = () => {
        const value = walk.result?.value as { name?: string; sha256?: string } | undefined;
        if (value?.name === 'other.bin' && value.sha256) walk.result?.update({ ...value, sha256: '0'.repeat(64) });
        walk.result?.continue();
      };
      await new Promise((done) => (change.oncomplete = done));
    });
    await page.reload();
    await button(offerOf(page, 'other.bin'), 'Accept').click();
    await expectFailure('The file is not the one that was offered');
  });

  await test.step('a full quota, and a file over the limit', async () => {
    const path = await fileOnDisk('big.bin', '');
    truncateSync(path, 21 * MB);
    await chooseFile(page, path);
    await expectFailure('Your space at the hub is full');
    truncateSync(path, MAX_FILE_BYTES + 1);
    await chooseFile(page, path);
    await expect(page.getByRole('alert')).toContainText('the limit is 2 GB');
  });

  await test.step('a full disk, after which the offer can be accepted again', async () => {
    const large = randomBytes(16 * MB);
    await sendByCommand(anna, 'Boris', 'large.bin', large);
    await serviceWorkerReady(page);
    const devtools = await context.newCDPSession(page);
    const { usage } = await devtools.send('Storage.getUsageAndQuota', { origin: hub.url });
    await devtools.send('Storage.overrideQuotaForOrigin', { origin: hub.url, quotaSize: usage + 6 * MB });
    await button(offerOf(page, 'large.bin'), 'Accept').click();
    await expect(offerOf(page, 'large.bin')).toContainText('There is no room for the file on this device');
    expect(await filesOnDevice(page)).toBe(0);
    await devtools.send('Storage.overrideQuotaForOrigin', { origin: hub.url });
    await button(page, 'Accept').click();
    expect((await save(page)).bytes.equals(large)).toBe(true);
  });

  await test.step('an expired offer', async () => {
    await sendByCommand(anna, 'Boris', 'old.bin', 'old');
    await page.goto(annasPage);
    await expect(offerOf(page, 'old.bin')).toBeVisible();
    // While it can be reached, the hub's clock overrules the phone's.
    await hub.stop();
    await page.clock.setSystemTime(Date.now() + 8 * DAY);
    await page.reload();
    await link(section(page, 'Files'), 'old.bin').click();
    await expect(page.getByRole('alert')).toContainText('This offer has expired');
    await expect(button(page, 'Accept')).toHaveCount(0);
  });
});

test('files that wait for a dead hub do not hold up another', async ({ stage }) => {
  const [his, hers] = await stage.hubPair();
  const phone = await stage.phone(his.url);
  const { page } = phone;
  const [anna, clara] = await Promise.all([borisWithAnna(phone, hers), commandLinePerson(his.url, 'Clara')]);
  await linkWithCommandLine(page, clara);
  const stuck = ['one.txt', 'two.txt', 'three.txt'];
  for (const name of stuck) await sendByCommand(anna, 'Boris', name, name);
  await sendByCommand(clara, 'Boris', 'free.txt', 'free');
  await goTo(page, 'Today');
  await expect(offerOf(page, '.txt')).toHaveCount(4);
  await hers.stop();

  for (const name of stuck) {
    await button(offerOf(page, name), 'Accept').click();
    await expect(page.getByText('The sender’s hub cannot be reached.')).toBeVisible();
    await goTo(page, 'Today');
  }
  await button(offerOf(page, 'free.txt'), 'Accept').click();
  expect((await save(page)).bytes.toString()).toBe('free');

  await stage.hub({ port: hers.port, data: hers.data });
  await goTo(page, 'Today');
  await link(section(page, 'Files'), 'All').click();
  await expect(link(page, 'Received')).toHaveCount(4);
});
