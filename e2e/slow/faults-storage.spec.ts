import type { Page } from '@playwright/test';
import { contentsOf, leaveApp, overwrite, setHidden } from '../support/device.ts';
import { expect, test } from '../support/fixtures.ts';
import { borisWithAnna } from '../support/linked.ts';
import { answersTo, proposalAt, proposeToBoris } from '../support/proposals.ts';
import { button, goTo, heading, section, start, waitUntilSent } from '../support/steps.ts';

async function expectRefusedUntouched(page: Page, url: string, message: string): Promise<void> {
  const everything = () => Promise.all([contentsOf(page, 'entries'), contentsOf(page, 'device')]);
  const before = await everything();
  expect(before[0]).toContain('Boris');
  await page.goto(url);
  await expect(page.getByRole('alert')).toContainText(message);
  await expect(page.getByLabel('Your name')).toHaveCount(0);
  await leaveApp(page);
  expect(await everything()).toEqual(before);
}

test.describe('with an identity in place', () => {
  const damages: [title: string, damage: (page: Page) => Promise<unknown>, message: string][] = [
    ['a key that reads back empty', (page) => overwrite(page, 'device', 'wrapping-key', null), 'Nothing was erased'],
    ['a key that is gone', (page) => overwrite(page, 'device', 'wrapping-key'), 'Nothing was erased'],
    [
      'records in a newer format',
      (page) => overwrite(page, 'entries', 'ledger/', { format: 1000, lastTick: 0 }),
      'saved by a newer Parley',
    ],
    [
      'a database with a newer layout',
      (page) =>
        page.evaluate(
          () =>
            new Promise<void>((done) => {
              indexedDB.open('parley', 1000).onsuccess = function () {
                this.result.close();
                done();
              };
            }),
        ),
      'saved by a newer Parley',
    ],
  ];
  for (const [title, damage, message] of damages) {
    test(`the app explains ${title}, and changes nothing`, async ({ stage }) => {
      const { url } = await stage.hub();
      const { page } = await stage.phone(url);
      await start(page, 'Boris');
      await waitUntilSent(page);
      await leaveApp(page);
      await damage(page);
      await expectRefusedUntouched(page, url, message);
    });
  }
});

test('a browser that cannot keep a key is found out before an identity is made', async ({ stage }) => {
  const { url } = await stage.hub();
  const { page } = await stage.phone('about:blank');
  await page.addInitScript(() => {
    // oxlint-disable-next-line typescript/unbound-method -- It is called with its `this` below.
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (value, key) {
      return put.call(this, value instanceof CryptoKey ? null : value, key);
    };
  });
  await page.goto(url);
  await expect(page.getByRole('alert')).toContainText('not letting Parley store anything');
  await expect(page.getByLabel('Your name')).toHaveCount(0);

  // The failed probe must not pass for a lost identity once the browser works again.
  const recovered = await page.context().newPage();
  await recovered.goto(url);
  await start(recovered, 'Boris');
});

test('a full disk is explained, and nothing is shown as saved or sent', async ({ stage }) => {
  const hub = await stage.hub();
  const phone = await stage.phone(hub.url);
  const anna = await borisWithAnna(phone, hub);
  await proposeToBoris(anna, 10);
  await goTo(phone.page, 'Today');
  await expect(proposalAt(phone.page, 10)).toBeVisible();
  await waitUntilSent(phone.page);

  // Chromium remembers for a while that there was room, so the disk fills while it is closed.
  await phone.close();
  await phone.reopen('about:blank');
  const { page, context } = phone;
  const devtools = await context.newCDPSession(page);
  await devtools.send('Storage.overrideQuotaForOrigin', { origin: hub.url, quotaSize: 1 });
  await page.goto(hub.url);
  await button(proposalAt(page, 10), 'Confirm').click();
  await expect(page.locator('.toast')).toContainText('out of space, so nothing was saved');
  await expect(button(proposalAt(page, 10), 'Confirm')).toBeEnabled();
  await button(page, 'Dismiss').click();
  await goTo(page, 'Settings');
  await page.getByLabel('Time zone').selectOption('Asia/Tokyo');
  await expect(page.locator('.toast')).toContainText('out of space');
  await expect(page.getByLabel('Time zone')).toHaveValue('Europe/Berlin');
  expect(await answersTo(anna)).toEqual([]);

  await devtools.send('Storage.overrideQuotaForOrigin', { origin: hub.url });
  await goTo(page, 'Today');
  await button(proposalAt(page, 10), 'Confirm').click();
  await expect.poll(() => answersTo(anna)).toEqual(['accepted']);
});

/** As in Safari after a resume, the connections in use fail from now on, with no event. So may new ones. */
const killDatabase = (page: Page, which: 'open connections' | 'all connections' | 'none'): Promise<void> =>
  page.evaluate((detail) => void dispatchEvent(new CustomEvent('kill-database', { detail })), which);

function makeDatabaseMortal(): void {
  // oxlint-disable-next-line typescript/unbound-method -- It is called with its `this` below.
  const { transaction } = IDBDatabase.prototype;
  const used = new Set<IDBDatabase>();
  let isDead: (db: IDBDatabase) => boolean = () => false;
  addEventListener('kill-database', (event) => {
    const { detail } = event as CustomEvent<string>;
    const open = new Set(used);
    isDead = (db) => detail === 'all connections' || (detail === 'open connections' && open.has(db));
  });
  IDBDatabase.prototype.transaction = function (...args) {
    used.add(this);
    if (isDead(this)) throw new DOMException('Connection to Indexed Database server lost.', 'UnknownError');
    return transaction.apply(this, args);
  };
}

test('a database that is dead after a resume is reopened, and one that stays dead is explained', async ({ stage }) => {
  const hub = await stage.hub();
  const phone = await stage.phone('about:blank');
  const { page } = phone;
  await page.addInitScript(makeDatabaseMortal);
  await page.goto(hub.url);
  const anna = await borisWithAnna(phone, hub);
  for (const hour of [10, 12]) await proposeToBoris(anna, hour);
  await goTo(page, 'Today');
  await expect(proposalAt(page, 12)).toBeVisible();

  await setHidden(page, true);
  await killDatabase(page, 'open connections');
  await setHidden(page, false);
  await button(proposalAt(page, 10), 'Confirm').click();
  await expect.poll(() => answersTo(anna)).toEqual(['accepted']);

  await goTo(page, 'Today');
  await expect(section(page, 'Coming up')).toContainText('10:00');
  await setHidden(page, true);
  await killDatabase(page, 'all connections');
  await setHidden(page, false);
  // An empty screen would say that the meetings are gone.
  await expect(page.locator('.toast')).toContainText('not letting Parley store anything');
  await button(page, 'Dismiss').click();
  await expect(section(page, 'Coming up')).toContainText('10:00');
  await button(proposalAt(page, 12), 'Confirm').click();
  await expect(page.locator('.toast')).toContainText('nothing was saved');
  expect(await answersTo(anna)).toEqual(['accepted']);

  await killDatabase(page, 'none');
  await button(proposalAt(page, 12), 'Confirm').click();
  await expect.poll(() => answersTo(anna)).toEqual(['accepted', 'accepted']);
});

test('persistence is asked for with the identity, and again once the app is installed', async ({ stage }) => {
  const { url } = await stage.hub();
  const { page } = await stage.phone('about:blank');
  // Like Chromium, this browser says yes only to an installed app.
  await page.addInitScript(() => {
    navigator.storage.persisted = async () => sessionStorage.getItem('asked') === 'when installed';
    navigator.storage.persist = () => {
      sessionStorage.setItem('asked', sessionStorage.getItem('installed') ? 'when installed' : 'in a tab');
      return navigator.storage.persisted();
    };
  });
  const asked = () => page.evaluate(() => sessionStorage.getItem('asked'));
  await page.goto(url);
  await expect(heading(page, 'Parley')).toBeVisible();
  expect(await asked()).toBeNull();
  await start(page, 'Boris');
  await expect.poll(asked).toBe('in a tab');
  await goTo(page, 'Settings');
  await expect(page.getByText('The browser may clear them')).toBeVisible();

  await goTo(page, 'Today');
  await page.evaluate(() => {
    async function prompt() {
      sessionStorage.setItem('installed', 'yes');
      dispatchEvent(new Event('appinstalled'));
    }
    dispatchEvent(Object.assign(new Event('beforeinstallprompt'), { prompt }));
  });
  await button(page, 'Install').click();
  await expect.poll(asked).toBe('when installed');
  await goTo(page, 'Settings');
  await expect(page.getByText('The browser has promised to keep them')).toBeVisible();
});
