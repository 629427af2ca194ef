import { expect, test } from '../support/fixtures.ts';
import { button, goTo, inviteLink, start } from '../support/steps.ts';

test('an invite that the hub has no room for is explained', async ({ stage }) => {
  const hub = await stage.hub({ args: ['--limits-addresses-per-device', '1'] });
  const { page } = await stage.phone(hub.url);
  await start(page, 'Anna');
  await inviteLink(page);
  await goTo(page, 'People');
  await button(page, 'Invite').click();
  await expect(page.getByText('as many links and invites as its hub allows')).toBeVisible();
});

test('a phone that the hub turns away says so, backs off, and comes back by itself', async ({ stage }) => {
  const hub = await stage.hub({ args: ['--limits-connections-per-device', '1'] });
  const { page, context } = await stage.phone(hub.url);
  await start(page, 'Anna');
  await inviteLink(page);
  const second = await context.newPage();
  const tries: number[] = [];
  second.on('websocket', () => tries.push(Date.now()));
  await second.goto(hub.url);
  await expect(second.getByText('The hub is busy.')).toBeVisible();
  await expect.poll(() => tries.length, { timeout: 20_000 }).toBeGreaterThanOrEqual(5);
  expect(Number(tries[4]) - Number(tries[0])).toBeGreaterThan(2000);
  await page.close();
  await expect(second.getByText('The hub is busy.')).toBeHidden({ timeout: 30_000 });
});
