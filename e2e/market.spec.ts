import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { freePort } from '../test/support/processes.ts';
import { LISTINGS, startShopProcess, writeShop } from '../test/support/shops.ts';
import { expect, test } from './support/fixtures.ts';
import { marketHubs, REGISTRY } from './support/market.ts';
import { button, goTo, heading, link, section, start } from './support/steps.ts';

const MARKUP = '<img src=x onerror=alert(1)> <b>Seats</b> three.';

test('search, inspect a shop on another hub, and get its offer directly, then by relay', async ({ stage }) => {
  const { ownHub, shopHub, directPort, certify } = await marketHubs(stage, ['sofas']);
  // The shop's proxy, which can go down while the shop stays connected to its hub.
  const port = await freePort();
  const proxy = createServer((caller) => {
    const shop = connect(port, '127.0.0.1');
    caller
      .on('error', () => shop.destroy())
      .pipe(shop)
      .on('error', () => caller.destroy())
      .pipe(caller);
    proxy.once('down', () => caller.destroy());
  }).unref();
  await once(proxy.listen(directPort, '127.0.0.1'), 'listening');
  const settings = { credentials: ['credential.json'], direct: { url: `http://127.0.0.1:${directPort}`, port } };
  const files = writeShop(shopHub.url, 'sofas', settings, LISTINGS.replace('Seats three.', MARKUP));
  const [{ page, context }, shop] = await Promise.all([
    stage.phone(ownHub.url),
    certify(files, '--legal-name', 'Made-up Sofas LLC').then(() => startShopProcess(files)),
  ]);
  try {
    const contacted = new Set<string>();
    context.on('request', (request) => contacted.add(new URL(request.url()).origin));
    await start(page, 'Anna');
    await goTo(page, 'Deals');
    await page.getByRole('searchbox').fill('oslo');
    await button(page, 'Search').click();
    const results = section(page, 'Results').getByRole('link');
    await expect(results).toHaveCount(2);
    await expect(page.getByText('Only your words were matched')).toBeVisible();
    await button(page, 'In stock').click();
    await expect(results).toHaveText([/Oslo sofa.*42,900\.50.*<b>Seats<\/b>.*Trust 60/]);

    await results.click();
    await expect(page.getByText(MARKUP)).toBeVisible();
    await expect(page.getByText('straight to the seller')).toBeVisible();
    await expect(link(page, 'sales@shop.example')).toHaveAttribute('href', 'mailto:sales@shop.example');
    await expect(page.getByRole('img', { name: 'Photo 1 of 1' })).toHaveJSProperty('naturalWidth', 800);

    await link(page, /Sofa Shop/).click();
    await expect(heading(page, 'Identity checked')).toBeVisible();
    await expect(page.getByText(`${REGISTRY} has checked who runs this shop.`)).toBeVisible();
    await expect(section(page, 'Credentials')).toContainText('Made-up Sofas LLC');

    proxy.close().emit('down');
    await goTo(page, 'Deals');
    await page.getByRole('searchbox').fill('oslo');
    await button(page, 'Price').click();
    await page.getByLabel('Up to').fill('20,000');
    await button(page, 'Apply').click();
    await expect(results).toHaveText([/Oslo armchair/]);
    await results.click();
    await expect(heading(page, 'Oslo armchair')).toBeVisible();
    await expect(page.getByText('through the seller’s hub')).toBeVisible();

    await goTo(page, 'People');
    await expect(heading(page, 'People')).toBeVisible();
    await expect(page.getByText('Sofa Shop')).toBeHidden();
    expect([...contacted]).toEqual([ownHub.url]);
  } finally {
    await shop.stop();
  }
});
