import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { linkWords } from '../../src/app/linking/words.ts';
import { trustWords } from '../../src/app/market/trust-words.ts';
import { marketWords } from '../../src/app/market/words.ts';
import { shellWords } from '../../src/app/shell/words.ts';
import { directAt, startShopProcess, writeShop } from '../../test/support/shops.ts';
import { parley, scratchFolder } from '../../test/support/processes.ts';
import { expect, test } from '../support/fixtures.ts';
import { inspector } from '../support/inspect.ts';
import { marketHubs, REGISTRY } from '../support/market.ts';
import { button, goTo, heading, link, section, start } from '../support/steps.ts';

const NAMES = ['divany', 'oak-and-linen', 'sklad'];
const LOCALES = { en: 'en-GB', ru: 'ru-RU' };

/** One of the shops in examples/, at this hub. */
function exampleShop(hubUrl: string, name: string, directPort: number) {
  const source = join('examples/shops', name);
  const {
    handle: _,
    direct,
    ...settings
  } = parse(readFileSync(join(source, 'shop.yaml'), 'utf8')) as Record<string, unknown>;
  const files = writeShop(hubUrl, name, { ...settings, direct: direct && directAt(directPort) });
  cpSync(source, files.folder, { recursive: true, filter: (path) => !path.endsWith('shop.yaml') });
  return files;
}

for (const language of ['en', 'ru'] as const) {
  test(`the market’s screens in ${language}`, async ({ stage }, testInfo) => {
    const [t, trust, shell] = [marketWords[language], trustWords[language], shellWords[language]];
    const inspect = inspector(testInfo);
    const { ownHub, shopHub, directPort, certify, revoke, registryKey } = await marketHubs(stage, NAMES, {
      withSilentPeer: true,
    });
    const [divany, oak, sklad] = NAMES.map((name) => exampleShop(shopHub.url, name, directPort));
    await certify(divany!, '--legal-name', 'ООО «Выдуманные диваны»', '--inn', '9999000013', '--ogrn', '1999999000010');
    await certify(oak!, '--legal-name', 'Made-Up Oak and Linen Ltd');
    await revoke(oak!);
    const shops = await Promise.all([divany!, oak!, sklad!].map(startShopProcess));
    try {
      const { page } = await stage.phone(ownHub.url, {
        locale: LOCALES[language],
        viewport: { width: 360, height: 740 },
      });
      await page.getByLabel(shell.yourName).fill('Anna');
      await button(page, shell.start).click();
      async function search(text: string): Promise<void> {
        await link(page.getByRole('navigation'), shell.deals).click();
        await page.getByRole('searchbox').fill(text);
        await page.keyboard.press('Enter');
      }

      await link(page.getByRole('navigation'), shell.deals).click();
      await expect(page.getByText(t.startTitle)).toBeVisible();
      await inspect('start', page);
      await search('Oslo');
      const results = section(page, t.results).getByRole('link');
      await expect(results).toHaveCount(4);
      await expect(page.getByText(t.missingPeers('').slice(-20))).toBeVisible();
      await inspect('results', page);
      await button(page, t.price).click();
      await page.getByLabel(t.max).fill('100');
      await button(page, t.apply).click();
      await expect(page.getByText(t.nothingFound)).toBeVisible();
      await inspect('nothing-found', page);
      await button(page, t.price).click();

      await link(page.getByRole('navigation'), shell.deals).click();
      await expect(page.getByRole('searchbox'), 'the tab starts afresh').toBeEmpty();
      await search('Oslo');

      await results.filter({ hasText: 'зелёный' }).click();
      await expect(page.getByRole('img', { name: t.photo(1, 1) })).toHaveJSProperty('naturalWidth', 800);
      await inspect('offer', page);
      await link(page, /divany#/).click();
      await expect(heading(page, trust.verdict.checked)).toBeVisible();
      await inspect('seller', page);
      await link(page, t.seeGoods).click();
      await expect(results).toHaveCount(4);
      await inspect('goods', page);
      await page.getByRole('searchbox').fill('Oslo');
      await page.keyboard.press('Enter');
      await expect(results).toHaveCount(2);
      await button(page, t.clearSearch).click();
      await expect(results).toHaveCount(4);
      await page.goBack();

      await link(page, trust.anchors).click();
      await page.getByRole('checkbox', { name: REGISTRY }).uncheck();
      await page.goBack();
      await expect(page.getByText(trust.reasons['no-anchors'])).toBeVisible();
      await inspect('seller-unchecked', page);
      await link(page, trust.anchors).click();
      await page.getByLabel(trust.anchorName).fill('My registry');
      await page.getByLabel(trust.anchorKey, { exact: true }).fill(`${registryKey}\n`);
      await button(page, trust.addAnchor).click();
      await expect(button(page, trust.removeAnchor('My registry'))).toBeVisible();
      await inspect('anchors', page);
      await page.goBack();
      await expect(page.getByText(trust.earned.verified('My registry'))).toBeVisible();

      await search(oak!.handle);
      await expect(heading(page, trust.verdict.faulted)).toBeVisible();
      await inspect('seller-revoked', page);
      await search(`nobody#${new URL(shopHub.url).host}`);
      await expect(page.getByText(t.problems['unknown-handle'])).toBeVisible();
      await inspect('unknown-handle', page);

      await shops[2]!.stop();
      await search('scratch');
      await results.click();
      await expect(page.getByText(t.waitingForSeller)).toBeVisible();
      await inspect('waiting', page);
      await page.reload();
      shops.push(await startShopProcess(sklad!));
      await expect(heading(page, /Oslo three-seat sofa, grey/)).toBeVisible();
    } finally {
      await Promise.all(shops.map((shop) => shop.stop()));
    }
  });
}

test('a hub with no sellers hides the tab and loads none of the market, and a shop’s code still opens', async ({
  stage,
}) => {
  const { shopHub } = await marketHubs(stage, ['sofas']);
  const ownHub = await stage.hub({ args: ['--allow-host', new URL(shopHub.url).host] });
  const files = writeShop(shopHub.url, 'sofas');
  await (await startShopProcess(files)).stop();
  const picture = join(scratchFolder(), 'code.png');
  await parley(['shop', files.config, '--identity', '--qr', picture]);

  const { page } = await stage.phone(ownHub.url, { serviceWorkers: 'block' });
  const asked = page.waitForResponse('**/search/status');
  await start(page, 'Anna');
  await asked;
  await goTo(page, 'People');
  await link(page, 'Scan').click();
  await expect(link(page.getByRole('navigation'), 'Deals')).toBeHidden();
  const loaded = await page.evaluate(() => performance.getEntriesByType('resource').map(({ name }) => name));
  expect(loaded.filter((name) => /Market|receiving|delivery|forgetting|talking/.test(name))).toEqual([]);

  await page.getByLabel(linkWords.en.fromPhoto).setInputFiles(picture);
  await expect(heading(page, 'Sofa Shop')).toBeVisible();
  await goTo(page, 'People');
  await link(page, 'Scan').click();
  await page.getByLabel(linkWords.en.pasteLink).fill(files.handle);
  await button(page, linkWords.en.open).click();
  await link(page, 'See what it sells').click();
  await expect(section(page, 'Results').getByRole('link')).toHaveText([/Oslo sofa/, /Oslo armchair/]);
});
