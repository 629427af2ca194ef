import type { Page } from '@playwright/test';
import { dailyCalendar } from '../support/calendars.ts';
import { killSwitch, openTab } from '../support/device.ts';
import { expect, test } from '../support/fixtures.ts';
import { borisWithAnna } from '../support/linked.ts';
import { answersTo, proposalAt, proposeToBoris } from '../support/proposals.ts';
import { pocket } from '../support/push.ts';
import { startSilentProxy } from '../support/silent-proxy.ts';
import { button, chooseCalendarFile, goTo, importCalendar, link, section, waitUntilSent } from '../support/steps.ts';

/** Takes the lock that every step needs, and resolves to the function that gives it back. */
async function holdEveryStep(page: Page): Promise<() => Promise<void>> {
  const held = await page.evaluateHandle(
    () =>
      new Promise<{ release(): void }>((taken) => {
        void navigator.locks.request('parley-step', () => new Promise<void>((release) => taken({ release })));
      }),
  );
  return () => held.evaluate((lock) => lock.release());
}

const agentsWaiting = (page: Page): Promise<number> =>
  page.evaluate(async () => {
    const { pending = [] } = await navigator.locks.query();
    return new Set(pending.filter(({ name }) => name === 'parley-step').map(({ clientId }) => clientId)).size;
  });

test('two tabs and the service worker act at once, and each thing happens once', async ({ stage }) => {
  const hub = await stage.hub();
  const phone = await stage.phone(hub.url);
  const anna = await borisWithAnna(phone, hub);
  await phone.page.evaluate(() => navigator.serviceWorker.ready.then(() => undefined));
  const { fireSync } = await pocket(phone);
  const tabs = [await openTab(phone, hub.url), await openTab(phone, hub.url)] as const;
  await proposeToBoris(anna, 10);
  for (const tab of tabs) await expect(proposalAt(tab, 10)).toBeVisible();

  // All three line up with the same new mail, and both tabs with a tap on the same proposal.
  const release = await holdEveryStep(tabs[0]);
  await proposeToBoris(anna, 12);
  await fireSync('outbox');
  for (const tab of tabs) await button(proposalAt(tab, 10), 'Confirm').click();
  await expect.poll(() => agentsWaiting(tabs[0])).toBe(3);
  await release();

  await expect.poll(() => answersTo(anna)).toEqual(['accepted']);
  for (const tab of tabs) {
    await goTo(tab, 'Today');
    await expect(section(tab, 'Coming up').getByText('10:00')).toHaveCount(1);
    await expect(section(tab, 'Needs you').getByRole('article')).toHaveText([/12:00/]);
  }
  await waitUntilSent(tabs[0]);
  expect(await answersTo(anna)).toEqual(['accepted']);
  await tabs[0].goto(`${hub.url}/settings/activity`);
  await expect(link(tabs[0], /Anna proposed/)).toHaveCount(2);

  // With no hub, only the other tab can have told this one.
  await hub.stop();
  await goTo(tabs[0], 'Calendar');
  await importCalendar(tabs[1], 'Clinic', dailyCalendar('Clinic', ['1600', '1700']));
  await expect(section(tabs[0], 'My calendars')).toContainText('Clinic');
});

test('a browser killed in mid-work loses nothing that it showed as done', async ({ stage }) => {
  const hub = await stage.hub();
  const proxy = await startSilentProxy(hub.port);
  const phone = await stage.phone(proxy.url);
  const anna = await borisWithAnna(phone, hub);
  await importCalendar(phone.page, 'Clinic', dailyCalendar('Clinic', ['1600', '1700']));
  for (const hour of [10, 12]) await proposeToBoris(anna, hour);
  await goTo(phone.page, 'Today');
  await expect(proposalAt(phone.page, 12)).toBeVisible();
  const kill = await killSwitch(phone);

  // The answer is sent and never acknowledged, and a second tab is busy with a large calendar.
  proxy.goSilent();
  const events = Array.from({ length: 3000 }, (): [string, string] => ['1900', '2000']);
  await chooseCalendarFile(await openTab(phone, proxy.url), 'Choir.ics', dailyCalendar('Choir', ...events));
  await button(proposalAt(phone.page, 10), 'Confirm').click();
  await button(phone.page, 'Add to calendar').waitFor();
  await kill();
  expect(await answersTo(anna)).toEqual([]);

  proxy.admitNewSockets();
  await phone.reopen(proxy.url);
  await expect(section(phone.page, 'Coming up')).toContainText('10:00');
  await expect(section(phone.page, 'Needs you').getByRole('article')).toHaveText([/12:00/]);
  await button(proposalAt(phone.page, 12), 'Confirm').click();
  await expect.poll(() => answersTo(anna)).toEqual(['accepted', 'accepted']);
  await goTo(phone.page, 'Calendar');
  await expect(section(phone.page, 'My calendars')).toContainText('Clinic');
});
