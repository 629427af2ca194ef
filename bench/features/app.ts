import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { fileOnDisk, MB, serviceWorkerReady } from '../../e2e/support/files.ts';
import { openPhone } from '../../e2e/support/phone.ts';
import { button, goTo, link, section } from '../../e2e/support/steps.ts';
import { MINUTE } from '../../src/time/units.ts';
import { scratchFolder } from '../../test/support/processes.ts';
import { contactOn, ownerFor } from './contacts.ts';
import { tenYearCalendar } from './history.ts';
import { installedPhone, PATIENCE } from './install.ts';
import { onBothAccounts, openShop, PASSPHRASE, type Figure, type Options, type Stage } from './stage.ts';
import { fingerOn, type Finger } from './tapping.ts';

const tab = (page: Page, name: string) => link(page.getByRole('navigation'), name);
const titled = (text: string) => ({ selector: 'h1', text });
const SLOTS = { selector: '[name=slot]' };

async function savedBy(page: Page, action: () => Promise<unknown>): Promise<string> {
  const [download] = await Promise.all([page.waitForEvent('download', { timeout: 120_000 }), action()]);
  const file = join(scratchFolder(), download.suggestedFilename());
  await download.saveAs(file);
  return file;
}

async function people({ page, tap, choose, rest }: Finger, { hub }: Stage): Promise<void> {
  await tap('People', tab(page, 'People'), { selector: '.avatar' });
  await tap('a person', link(page, /^Boris$/), { text: 'Remove Boris' });
  await tap('a scope', section(page, 'Boris can').locator('.switch').first(), { text: 'sees nothing' });
  const file = await fileOnDisk('noise.bin', randomBytes(10 * MB));
  await choose('send a file, 10 MB', page.getByLabel('Send a file'), file, { text: 'Waiting to be picked up' });
  await rest();
  await tap('Today', tab(page, 'Today'), { selector: '.ask' });
  await tap('scan, to the camera', button(page, 'Scan'), { selector: 'video' });
  await goTo(page, 'Today');
  await tap('invite', page.getByRole('button', { name: 'Invite' }), { selector: '[aria-label="Invite QR code"]' });
  await button(page, 'Copy link').click();
  await button(page, 'Dismiss').click();
  const gleb = await contactOn({});
  await gleb.createIdentity({ name: 'Gleb', zone: 'UTC', hubUrl: hub.url });
  await gleb
    .join(await page.evaluate(() => navigator.clipboard.readText()))
    .then(gleb.sync)
    .then(gleb.close);
  await tap('accept a link', button(page, 'Accept'), { selector: 'a', text: 'Find a time' });
  await rest();
}

async function meetings({ page, tap, rest }: Finger, { boris }: Stage): Promise<void> {
  const sent = { text: 'At the hub' };
  await goTo(page, 'Today');
  await tap('find a time', link(page, 'Find a time with Boris'), SLOTS);
  await tap('propose', page.locator('.dock button'), sent);
  await goTo(page, 'Today');
  const soon = Date.now() + 30 * MINUTE;
  await boris.propose(await ownerFor(boris), { slots: [[soon, soon + 5 * MINUTE]] }).then(boris.sync);
  await tap(
    'confirm',
    section(page, 'Needs you').getByRole('button', { name: /^Confirm/ }),
    titled('Meeting with Boris'),
  );
  await rest();
  await tap('I’m here', button(page, 'I’m here'), { text: 'You said' });

  await goTo(page, 'Today');
  await tap('plan a meeting', page.locator('[href="/plan"]'), { selector: '.member' });
  for (const name of ['Boris', 'Vera']) {
    if (await page.getByRole('searchbox').count()) await page.getByRole('searchbox').fill(name);
    await page.getByRole('checkbox', { name }).check();
  }
  await tap('find a time for three', button(page, 'Find times'), SLOTS);
  await tap('propose to a group', page.locator('.dock button'), { text: '0 of 2 answered' });
  await goTo(page, 'Today');
  await page.locator('[href="/plan"]').click();
  await page.getByRole('radio', { name: /One guest/ }).check();
  await button(page, 'Find times').click();
  await tap('make a guest link', page.locator('.dock button'), { text: 'Withdraw the link' });
  await rest();
}

async function calendars({ page, tap, choose, rest }: Finger): Promise<void> {
  await tap('Calendar', tab(page, 'Calendar'), { text: 'Block time' });
  await link(page, 'Add a calendar').click();
  const file = await fileOnDisk('again.ics', tenYearCalendar().replace('Ten years', 'A decade'));
  await choose('import ten years', page.getByLabel('Choose a file'), file, { selector: 'section', text: 'A decade' });
  await rest();
}

async function market({ page, tap, choose }: Finger): Promise<void> {
  await tap('Deals', tab(page, 'Deals'), { selector: '[type=search]' });
  await page.getByRole('searchbox').fill('oslo sofa');
  await tap('search', button(page, 'Search'), { selector: 'a', text: 'Oslo sofa' });
  await tap('a shop’s offer', link(page, /Oslo sofa/), { text: 'through the seller’s hub' });
  await link(page, /Bargain/).click();
  await page.getByRole('group', { name: 'Price', exact: true }).getByLabel('At most').fill('41000');
  await tap('bargain, to agreed terms', button(page, 'Start bargaining'), { text: 'Ready to sign' });
  await link(page, 'Review and sign').click();
  await tap('sign, to signed by both', button(page, /^Sign for/), { text: 'Signed by both' });
  await link(page, 'View the contract').click();
  const contract = await savedBy(page, () => button(page, 'Save the contract file').click());
  await page.goto(new URL('/verify', page.url()).href);
  await choose('verify', page.getByLabel('Choose a contract file'), contract, { text: 'The signatures hold' });
}

/** Resolves to the backup file. */
async function settings({ page, tap }: Finger): Promise<string> {
  await goTo(page, 'Today');
  await tap('Settings', tab(page, 'Settings'), titled('Settings'));
  await tap('the log', link(page, 'Activity'), { text: 'Gleb' });
  await goTo(page, 'Settings');
  await link(page, 'Backup and moving').click();
  for (const label of ['Passphrase', 'The passphrase again'])
    await page.getByLabel(label, { exact: true }).fill(PASSPHRASE);
  return savedBy(page, () =>
    tap('back up', button(page, 'Make a backup'), { selector: 'body', text: 'The backup is saved' }),
  );
}

async function restoring({ page, tap }: Finger, backup: string): Promise<void> {
  await link(page, 'Restore a backup').click();
  await page.getByLabel('Choose the backup file').setInputFiles(backup);
  await page.getByLabel('Passphrase').fill(PASSPHRASE);
  await tap('open a backup', button(page, 'Open'), { text: 'Switch off anyone' });
  await tap('restore', button(page, 'Restore'), { selector: '.ask' });
}

async function everyFeature(stage: Stage): Promise<Figure[]> {
  await openShop(stage);
  const figures: Figure[] = [];
  const phone = await installedPhone(stage);
  // With no picture, there is no camera.
  await phone.pointCameraAt(phone.page.locator('.screen'));
  const finger = await fingerOn(phone, stage, figures);
  for (const feature of [people, meetings, calendars, market]) await feature(finger, stage);
  const backup = await settings(finger);
  await phone.close();

  const next = await openPhone(stage.hub.url);
  stage.atEnd(() => next.close());
  next.context.setDefaultTimeout(PATIENCE);
  await serviceWorkerReady(next.page);
  await restoring(await fingerOn(next, stage, figures), backup);
  return figures;
}

export const measure = async (options: Options) => (await onBothAccounts(options, everyFeature)).rows;
