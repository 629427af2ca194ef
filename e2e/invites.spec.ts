import { devices, type Page } from '@playwright/test';
import { commandLinePerson } from '../test/support/processes.ts';
import { contentsOf } from './support/device.ts';
import { expect, test } from './support/fixtures.ts';
import { button, goTo, heading, inviteLink, link, pasteInvite, start, waitUntilSent } from './support/steps.ts';

test('an invite that cannot be used says why, and links nobody', async ({ stage }) => {
  const hub = await stage.hub();
  const [{ page }, anna, vera] = await Promise.all([
    stage.phone(hub.url),
    commandLinePerson(hub.url, 'Anna'),
    commandLinePerson(hub.url, 'Vera'),
  ]);
  await start(page, 'Boris');
  const invite = () => anna.run<{ id: string; link: string }>('invite');
  const [used, withdrawn] = [await invite(), await invite()];
  await vera.run('join', used.link);
  await anna.run('invite', 'withdraw', withdrawn.id);

  const refusals: [text: string, message: string][] = [
    [used.link, 'This invite has already been used'],
    [withdrawn.link, 'This invite was withdrawn'],
    [await inviteLink(page), 'This is your own invite'],
  ];
  for (const [text, message] of refusals) {
    await pasteInvite(page, text);
    await expect(page.getByRole('alert')).toContainText(message);
  }
  await pasteInvite(page, used.link.slice(0, -3));
  await button(page, 'Open').click();
  await expect(page.getByRole('alert')).toContainText('mistyped or cut short');
  await goTo(page, 'People');
  await expect(page.getByText('Nobody here yet')).toBeVisible();
  expect(await anna.run('pending')).toMatchObject([{ from: { name: 'Vera' } }]);
});

test('an invite is shared by the share sheet, read from a photo, and withdrawn', async ({ stage }) => {
  const hub = await stage.hub();
  const [anna, boris] = await Promise.all([stage.phone(hub.url), stage.phone(hub.url)]);
  // Desktop Chromium has no share sheet, so the page gets one that records what it is given.
  await anna.page.evaluate(() => (navigator.share = async (data) => sessionStorage.setItem('shared', data?.url ?? '')));
  await Promise.all([start(anna.page, 'Anna'), start(boris.page, 'Boris')]);
  const text = await inviteLink(anna.page);
  await button(anna.page, 'Share').click();
  expect(await anna.page.evaluate(() => sessionStorage.getItem('shared'))).toBe(text);

  const photoOf = async (page: Page) => ({ name: 'photo.png', mimeType: 'image/png', buffer: await page.screenshot() });
  await link(boris.page, 'Scan').click();
  await expect(heading(boris.page, 'Scan an invite')).toBeVisible();
  await boris.page.getByLabel('Use a photo').setInputFiles(await photoOf(boris.page));
  await expect(boris.page.getByRole('alert')).toContainText('No QR code was found');
  await boris.page.getByLabel('Use a photo').setInputFiles(await photoOf(anna.page));
  await expect(heading(boris.page, 'Anna invites you')).toBeVisible();

  await button(anna.page, 'Withdraw invite').click();
  await expect(anna.page.getByText('The invite is withdrawn')).toBeVisible();
  await waitUntilSent(anna.page);
  await button(boris.page, 'Ask to link').click();
  await expect(boris.page.getByRole('alert')).toContainText('This invite was withdrawn');
});

test('opening the link makes nothing, leads to the app on iOS, and admits a newcomer to a closed hub', async ({
  stage,
}) => {
  const hub = await stage.hub({ args: ['--join-code', 'rowan'] });
  const anna = await commandLinePerson(hub.url, 'Anna');
  const invite = await anna.run<{ link: string }>('invite');
  // A request that came through a proxy is not from this computer, so the hub wants a code or an invite for it.
  const extraHTTPHeaders = { 'x-forwarded-for': '203.0.113.7' };
  const { page } = await stage.phone(invite.link, { userAgent: devices['iPhone 15']?.userAgent, extraHTTPHeaders });

  await expect(heading(page, 'Anna invites you')).toBeVisible();
  await button(page, 'Copy invite').click();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(invite.link);
  await expect(page.getByText('the installed app won’t see it')).toBeVisible();
  expect(await contentsOf(page, 'entries')).toBe('[[],[]]');
  expect(await anna.run('pending')).toEqual([]);

  await button(page, 'Continue here instead').click();
  await page.getByLabel('Your name').fill('<b>Boris</b>');
  await page.getByLabel('Offer files').uncheck();
  await button(page, 'Ask to link').click();
  await expect(page.getByText('Waiting for Anna to accept')).toBeVisible();
  await expect
    .poll(() => anna.run('pending'))
    .toMatchObject([{ from: { name: '<b>Boris</b>' }, scopes: ['availability', 'meeting', 'arrival'] }]);

  const stranger = await stage.phone(hub.url, { extraHTTPHeaders });
  await start(stranger.page, 'Vera');
  await stranger.page.getByLabel('Join code').fill('rowan');
  await button(stranger.page, 'Connect').click();
  await expect(stranger.page.getByLabel('Join code')).toBeHidden();
});

test('the app starts with no signal, and an invite shown then is joined later', async ({ stage }) => {
  const [hers, his] = await stage.hubPair();
  const [anna, boris] = await Promise.all([stage.phone(hers.url), stage.phone(his.url)]);
  await Promise.all([start(anna.page, 'Anna'), start(boris.page, 'Boris')]);
  await anna.page.evaluate(() => navigator.serviceWorker.ready.then(() => undefined));
  await anna.close();
  await hers.stop();

  await anna.reopen(hers.url);
  await expect(anna.page.getByText('Offline. What you do is saved')).toBeVisible();
  await pasteInvite(boris.page, `Join me! ${await inviteLink(anna.page)} See you.`);
  await expect(anna.page.getByText('They can scan it now')).toBeVisible();
  await button(boris.page, 'Ask to link when possible').click();
  await expect(boris.page.getByText('An invite that can’t be opened yet')).toBeVisible();

  await stage.hub({ port: hers.port, data: hers.data, args: ['--allow-host', `127.0.0.1:${his.port}`] });
  await anna.page.reload();
  await waitUntilSent(anna.page);
  await boris.page.reload();
  await button(anna.page, 'Accept').click();
  await expect(link(boris.page, /^Anna$/)).toBeVisible();
});
