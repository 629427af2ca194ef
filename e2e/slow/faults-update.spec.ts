import type { Page } from '@playwright/test';
import { dailyCalendar } from '../support/calendars.ts';
import { leaveApp, openTab, overwrite, setHidden } from '../support/device.ts';
import { serviceWorkerReady } from '../support/files.ts';
import { expect, test } from '../support/fixtures.ts';
import { borisWithAnna } from '../support/linked.ts';
import { NEXT_RELEASE, upgradeHub } from '../support/next-release.ts';
import { answersTo, proposalAt, proposeToBoris } from '../support/proposals.ts';
import { button, goTo, heading, link, importCalendar, section, start } from '../support/steps.ts';

const nextReleaseIn = (page: Page) => page.locator(`script[src$="${NEXT_RELEASE}"]`);

let stopUpgradedHub: (() => void) | undefined;
test.afterEach(() => stopUpgradedHub?.());

test('an update is offered, waits for a tap in each tab, and keeps the data', async ({ stage }) => {
  const hub = await stage.hub();
  const phone = await stage.phone(hub.url);
  // This page has been open since before there was a service worker.
  const { page } = phone;
  await serviceWorkerReady(page);
  const other = await openTab(phone, hub.url);
  const anna = await borisWithAnna(phone, hub);
  await importCalendar(page, 'Clinic', dailyCalendar('Clinic', ['1600', '1700']));
  await proposeToBoris(anna, 10);
  await other.getByLabel('Ask your agent').fill('Find an hour wi');

  // An installed app is resumed for weeks, and never loaded again.
  await setHidden(page, true);
  stopUpgradedHub = await upgradeHub(hub);
  await setHidden(page, false);
  for (const tab of [page, other]) {
    await expect(tab.getByText('A new version is ready')).toBeVisible();
    await expect(nextReleaseIn(tab)).toHaveCount(0);
  }

  await button(page, 'Update').click();
  await expect(nextReleaseIn(page)).toHaveCount(1);
  await expect(section(page, 'My calendars')).toContainText('Clinic');
  await expect(button(page, 'Update')).toHaveCount(0);
  await goTo(page, 'Today');
  await button(proposalAt(page, 10), 'Confirm').click();
  await expect.poll(() => answersTo(anna)).toEqual(['accepted']);

  await expect(section(other, 'Coming up')).toContainText('10:00');
  await expect(other.getByLabel('Ask your agent')).toHaveValue('Find an hour wi');
  await expect(nextReleaseIn(other)).toHaveCount(0);
  // The old code for Activity, which is not loaded ahead, is gone from the hub, and now from every cache.
  await (await phone.context.newCDPSession(other)).send('Network.clearBrowserCache');
  await goTo(other, 'Settings');
  await link(other, 'Activity').click();
  await expect(heading(other, 'Activity')).toBeVisible();
  await expect(nextReleaseIn(other)).toHaveCount(1);
});

test('an app that cannot start takes the update that may mend it', async ({ stage }) => {
  const hub = await stage.hub();
  const { page } = await stage.phone(hub.url);
  await start(page, 'Boris');
  await serviceWorkerReady(page);
  await leaveApp(page);
  await overwrite(page, 'entries', 'ledger/', { format: 1000, lastTick: 0 });
  stopUpgradedHub = await upgradeHub(hub);
  await page.goto(hub.url);
  await expect(nextReleaseIn(page)).toHaveCount(1);
});
