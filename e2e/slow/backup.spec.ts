import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { commandLinePerson, parley, scratchFolder, type CommandLinePerson } from '../../test/support/processes.ts';
import { dailyCalendar, inDays, iso, ZONE } from '../support/calendars.ts';
import { contentsOf } from '../support/device.ts';
import { expect, test } from '../support/fixtures.ts';
import { setPasskey } from '../support/passkey.ts';
import {
  approveNext,
  button,
  goTo,
  heading,
  importCalendar,
  link,
  linkPages,
  linkWithCommandLine,
  section,
  start,
} from '../support/steps.ts';

const PASSPHRASE = 'rowan kettle orbit fifteen';

async function backUp(page: Page): Promise<string> {
  await goTo(page, 'Today');
  await link(page, 'Back up').click();
  for (const label of ['Passphrase', 'The passphrase again'])
    await page.getByLabel(label, { exact: true }).fill(PASSPHRASE);
  const downloading = page.waitForEvent('download', { timeout: 60_000 });
  await button(page, 'Make a backup').click();
  const file = join(scratchFolder(), 'backup.age');
  await (await downloading).saveAs(file);
  return file;
}

async function openBackup(page: Page, file: string, passphrase = PASSPHRASE): Promise<void> {
  await page.getByLabel('Choose the backup file').setInputFiles(file);
  await page.getByLabel('Passphrase').fill(passphrase);
  await button(page, 'Open').click();
}

async function restore(page: Page, file: string): Promise<void> {
  await link(page, 'Restore a backup').click();
  await openBackup(page, file);
  await button(page, 'Restore').click({ timeout: 60_000 });
  await expect(heading(page, 'Today')).toBeVisible();
}

const propose = (person: CommandLinePerson, days: number) =>
  person.run('propose', 'Anna', '--at', iso(inDays(days, 15)), '--minutes', '60');

test('a backup brings links, meetings and calendars to a new phone, and the old one stops', async ({ stage }) => {
  const hub = await stage.hub();
  const person = (name: string) => commandLinePerson(hub.url, name, '--zone', ZONE);
  const [{ page: old }, { page }, boris, vera] = await Promise.all([
    stage.phone(hub.url),
    stage.phone(hub.url),
    person('Boris'),
    person('Vera'),
  ]);
  await start(old, 'Anna');
  for (const other of [vera, boris]) await linkWithCommandLine(old, other);
  await propose(boris, 2);
  await button(old, 'Confirm').click();
  await importCalendar(old, 'Studio', dailyCalendar('Studio', ['0900', '1200']));
  const file = await backUp(old);
  expect((await readFile(file, 'latin1')).slice(0, 31)).toBe('age-encryption.org/v1\n-> scrypt');
  await goTo(old, 'Today');
  await expect(section(old, 'Coming up')).toBeVisible();
  await expect(link(old, 'Back up')).toHaveCount(0);

  await link(page, 'Restore a backup').click();
  await openBackup(page, file, 'another passphrase');
  await expect(page.getByRole('alert')).toContainText(/passphrase/, { timeout: 60_000 });
  const cut = join(scratchFolder(), 'cut.age');
  await writeFile(cut, (await readFile(file)).subarray(0, -20));
  await openBackup(page, cut);
  await expect(page.getByRole('alert')).toContainText(/damaged/, { timeout: 60_000 });
  await openBackup(page, file);
  await page.getByLabel('Vera').uncheck({ timeout: 60_000 });
  // The restore waits for the agent's lock, so it is surely still running when it is cancelled.
  const lock = await page.evaluateHandle(
    () => new Promise<() => void>((held) => void navigator.locks.request('parley-step', () => new Promise<void>(held))),
  );
  const waiting = () => page.evaluate(async () => (await navigator.locks.query()).pending?.length);
  await button(page, 'Restore').click();
  await expect.poll(waiting).toBe(1);
  await button(page, 'Cancel').click();
  await expect.poll(waiting).toBe(0);
  await lock.evaluate((release) => release());
  await expect(page.getByLabel('Vera')).not.toBeChecked();
  await button(page, 'Restore').click();

  await expect(section(page, 'Coming up')).toContainText('Boris');
  await expect(heading(old, 'Parley has moved')).toBeVisible();
  await expect.poll(() => vera.run('people')).toMatchObject([{ state: 'revoked' }]);
  await propose(boris, 3);
  await button(page, 'Confirm').click();
  await expect.poll(() => boris.run('meetings')).toMatchObject([{ status: 'confirmed' }, { status: 'confirmed' }]);
  await goTo(page, 'Calendar');
  await expect(section(page, 'My calendars')).toContainText('Studio');
  await button(old, 'Erase this copy').click();
  await expect(button(old, 'Start')).toBeVisible();

  const profile = scratchFolder();
  const restored = await parley(['restore', file, '--hub', hub.url, '--yes', '--profile', profile], {
    PARLEY_PASSPHRASE: PASSPHRASE,
  });
  expect(restored.exitCode).toBe(0);
  await expect(heading(page, 'Parley has moved')).toBeVisible();
});

test('two people leave a hub that has closed, and find each other by a link passed by hand', async ({ stage }) => {
  const [closing, [hers, his]] = await Promise.all([stage.hub(), stage.hubPair()]);
  const [{ page: anna }, { page: boris }] = await Promise.all([stage.phone(closing.url), stage.phone(closing.url)]);
  await Promise.all([start(anna, 'Anna'), start(boris, 'Boris')]);
  await linkPages(anna, boris);
  const files = await Promise.all([backUp(anna), backUp(boris)]);
  await closing.stop();
  await Promise.all([anna.goto(hers.url), boris.goto(his.url)]);
  await Promise.all([restore(anna, files[0]), restore(boris, files[1])]);

  await goTo(anna, 'People');
  await link(anna, /^Boris/).click();
  await button(anna, 'Copy my new address').click();
  await goTo(boris, 'People');
  await link(boris, 'Scan').click();
  await boris.getByLabel('Or paste the invite link').fill(await anna.evaluate(() => navigator.clipboard.readText()));
  await button(boris, 'Update their address').click();
  await expect(boris.getByText('Anna has moved')).toBeVisible();
  await expect(button(anna, 'Copy my new address')).toBeHidden();
  await link(anna, 'Find a time').click();
  await button(anna, /^Propose/).click();
  await button(boris, 'Confirm').click();
  await expect(button(anna, 'Add to calendar')).toBeVisible();
});

test('with a passkey, nothing is confirmed unless the person is verified', async ({ stage }) => {
  const hub = await stage.hub();
  const [phone, boris] = await Promise.all([
    stage.phone(`http://localhost:${hub.port}`),
    commandLinePerson(hub.url, 'Boris'),
  ]);
  const { page } = phone;
  await start(page, 'Anna');
  await linkWithCommandLine(page, boris);
  const answerWith = await setPasskey(phone);

  await propose(boris, 2);
  await goTo(page, 'Today');
  for (const fault of [{ isBadUV: true }, { isBogusSignature: true }]) {
    await answerWith(fault);
    await button(page, 'Confirm').click();
    await expect(page.getByRole('alert')).toContainText('That was not confirmed');
    await button(page, 'Dismiss').click();
  }
  expect(await boris.run('meetings')).toMatchObject([{ status: 'proposed' }]);
  await answerWith();
  await button(page, 'Confirm').click();
  await expect.poll(() => boris.run('meetings')).toMatchObject([{ status: 'confirmed' }]);
});

test('erasing everything ends the links and leaves nothing on the device', async ({ stage }) => {
  const hub = await stage.hub();
  const [{ page }, boris] = await Promise.all([stage.phone(hub.url), commandLinePerson(hub.url, 'Boris')]);
  await start(page, 'Anna');
  await linkWithCommandLine(page, boris);
  await link(page, 'Find a time').click();
  await button(page, /^Propose/).click();
  await approveNext(boris);
  await goTo(page, 'Settings');
  await button(page, 'Erase everything').click();
  await button(page, 'Yes, erase everything').click();
  await expect(button(page, 'Start')).toBeVisible();
  expect(await contentsOf(page, 'entries')).toBe('[[],[]]');
  expect(await boris.run('people')).toMatchObject([{ state: 'revoked' }]);
  expect(await boris.run('meetings')).toMatchObject([{ status: 'cancelled' }]);
  await start(page, 'Anna again');
});
