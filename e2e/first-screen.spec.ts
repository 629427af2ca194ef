import {
  fillToday,
  firstScreenBytes,
  MOST_FIRST_SCREEN_BYTES,
  proposalOn,
  startButtonOn,
} from './support/first-screen.ts';
import { expect, test } from './support/fixtures.ts';
import { button, start } from './support/steps.ts';

test('Welcome and Today each need at most 150 kB of scripts', async ({ stage }) => {
  const { url } = await stage.hub();
  const { context, page } = await stage.phone(url, { serviceWorkers: 'block' });
  expect(await firstScreenBytes(context, url, startButtonOn)).toBeLessThanOrEqual(MOST_FIRST_SCREEN_BYTES);
  await fillToday(page, url);
  expect(await firstScreenBytes(context, url, proposalOn)).toBeLessThanOrEqual(MOST_FIRST_SCREEN_BYTES);
});

test('a newcomer whose network fails before the rest has loaded is told, and can try again', async ({ stage }) => {
  const { url } = await stage.hub();
  const { page } = await stage.phone('about:blank', { serviceWorkers: 'block' });
  await page.route('**/whole-agent-*', (route) => route.abort());
  await page.goto(url);
  await expect(page.getByRole('alert')).toBeVisible();
  await page.unrouteAll();
  await button(page, 'Try again').click();
  await start(page, 'Anna');
});
