import { readFileSync } from 'node:fs';
import { parley } from '../test/support/processes.ts';
import { chooseSellers, limitOn, test, toMandate } from './support/deals.ts';
import { expect } from './support/fixtures.ts';
import { marketHubs } from './support/market.ts';
import { button, goTo, heading, link, section, start } from './support/steps.ts';

const MARKUP = '<img src=x onerror=alert(1)> <b>Thanks</b>';

test('from search, through three sellers, to one signed contract', async ({ stage, stall }, testInfo) => {
  const { ownHub, shopHub } = await marketHubs(stage, ['birch', 'cedar', 'oak']);
  const birch = stall(ownHub.url, 'birch', { name: 'Birch', price: 42_900, discount: 12 });
  const cedar = stall(shopHub.url, 'cedar', { name: 'Cedar', price: 44_000, discount: 5 });
  const oak = stall(shopHub.url, 'oak', { name: 'Oak', price: 43_500, discount: 30 });
  const [{ page }] = await Promise.all([stage.phone(ownHub.url), birch.open(), cedar.open(), oak.open()]);
  const seller = (name: string) => section(page, 'Sellers').locator('label', { hasText: name });

  await start(page, 'Anna');
  await chooseSellers(page, 3);
  await toMandate(page, 3);
  await expect(limitOn(page, 'price_rub')).toHaveValue('42,900');
  await limitOn(page, 'price_rub').fill('40 000');
  await limitOn(page, 'delivery_days').fill('10');
  await expect(page.getByText('Your limits: ₽40,000 · delivery in 10 days')).toBeVisible();
  await button(page, 'Start bargaining').click();

  await expect(heading(page, 'Ready to sign')).toBeVisible({ timeout: 60_000 });
  await expect(seller('Oak')).toContainText('Best offer');
  await expect(seller('Cedar')).toContainText('Past your limit on price');
  const firstRound = page.getByRole('table', { name: 'Price' }).getByRole('row').nth(1);
  for (const price of ['₽34,000', '₽42,900', '₽43,500', '₽44,000']) await expect(firstRound).toContainText(price);

  await goTo(page, 'Today');
  await link(section(page, 'Needs you'), 'Review and sign').click();
  await expect(heading(page, 'Sign the deal')).toBeVisible();
  const [, price, days] = (await page.getByRole('definition').allInnerTexts()).map((text) =>
    Number(text.replace(/[^\d.]/g, '')),
  );
  expect(price).toBeLessThanOrEqual(40_000);
  expect(days).toBeLessThanOrEqual(10);
  await button(page, /^Sign for/).click();
  await expect(heading(page, 'Waiting for the seller to sign')).toBeVisible();

  let asked: { id: string }[] = [];
  await expect.poll(async () => (asked = await oak.run('pending'))).toHaveLength(1);
  await oak.run('approve', asked[0]!.id, '--note', MARKUP);
  await expect(heading(page, 'Signed by both')).toBeVisible();
  await Promise.all(
    [birch, cedar].map((lost) =>
      expect.poll(async () => (await lost.lastDeal())?.threads[0]?.ending?.reason).toBe('not-chosen'),
    ),
  );
  for (const name of ['Birch', 'Cedar']) await expect(seller(name)).toContainText('Not chosen');

  await link(page, 'View the contract').click();
  await expect(page.getByText(MARKUP)).toBeVisible();
  await expect(page.getByText('A person confirmed it')).toHaveCount(2);
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Save the contract file').click()]);
  const file = testInfo.outputPath(download.suggestedFilename());
  await download.saveAs(file);
  expect(await parley(['verify', file])).toMatchObject({ exitCode: 0 });
  const text = readFileSync(file, 'utf8');
  expect(JSON.parse(text)).toMatchObject({
    seller: { name: 'Oak' },
    terms: { price_kopecks: Math.round(price! * 100), delivery_days: days },
  });
  expect(text).not.toContain('Anna');
});
