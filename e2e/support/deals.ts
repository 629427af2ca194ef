import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, type Page } from '@playwright/test';
import { mandateWords } from '../../src/app/deals/mandate-words.ts';
import { termWords } from '../../src/app/deals/term-words.ts';
import { shellWords } from '../../src/app/shell/words.ts';
import type { Language } from '../../src/app/state/app-state.ts';
import { parley, scratchFolder, type HubSetup } from '../../test/support/processes.ts';
import { handlesFor, startShopProcess, writeShop } from '../../test/support/shops.ts';
import { test as staged, type Stage } from './fixtures.ts';
import { button, link } from './steps.ts';

export interface Stall {
  name: string;
  price: number;
  /** The most that it takes off, in percent. */
  discount: number;
  delivery?: object;
  offerHours?: number;
  settings?: object;
}

interface SellersDeal {
  id: string;
  state: string;
  threads: { ending?: { reason: string }; steps: { note?: string }[] }[];
}

/** It goes no lower than 32,000. */
export const OAK: Stall = { name: 'Oak', price: 40_000, discount: 20 };

export function hubForOak(stage: Stage, { args = [], ...setup }: HubSetup = {}) {
  const file = join(scratchFolder(), 'hub.json');
  writeFileSync(file, JSON.stringify({ directory: handlesFor('oak') }));
  return stage.hub({ ...setup, args: ['--config', file, ...args] });
}

export const listingAt = (price: number): string => `id;name;price\noslo;Oslo sofa;${price}`;

/** A shop that bargains over one sofa. It is not running until `open`. */
function stallAt(hubUrl: string, handle: string, { name, price, discount, delivery, offerHours, settings }: Stall) {
  const terms = {
    price_rub: { maxDiscountPct: discount, weight: 2 },
    delivery_days: { ideal: 14, limit: 3, weight: 1, ...delivery },
  };
  const files = writeShop(
    hubUrl,
    handle,
    { name, selling: { default: { terms }, offerHours }, ...settings },
    listingAt(price),
  );
  let running: Awaited<ReturnType<typeof startShopProcess>> | undefined;

  /** The shopkeeper's command, beside the running shop. */
  async function run<T>(...args: string[]): Promise<T> {
    const { exitCode, stdout, stderr } = await parley([
      ...args,
      '--profile',
      join(files.folder, 'shop.profile'),
      '--json',
    ]);
    if (exitCode !== 0) throw new Error(stderr || stdout);
    return JSON.parse(stdout) as T;
  }

  return {
    files,
    run,
    open: async () => void (running = await startShopProcess(files)),
    close: () => running?.stop(),
    lastDeal: async () => (await run<SellersDeal[]>('deal', 'list'))[0],
    signByItself: () => run('deal', 'allowance', 'grant', '--per-deal', '100000', '--per-day', '1000000'),
  };
}

/** The stage, with shops that are stopped after the test. */
export const test = staged.extend<{ stall: typeof stallAt }>({
  async stall({ stage: _stoppedLast }, provide) {
    const stalls: ReturnType<typeof stallAt>[] = [];
    await provide((...given) => {
      const stall = stallAt(...given);
      stalls.push(stall);
      return stall;
    });
    await Promise.all(stalls.map(async (stall) => stall.close()));
  },
});

/** From anywhere to the mandate, with every seller of the sofa chosen. */
export async function chooseSellers(page: Page, count: number, language: Language = 'en'): Promise<void> {
  await link(page.getByRole('navigation'), shellWords[language].deals).click();
  await page.getByRole('searchbox').fill('oslo');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('checkbox')).toHaveCount(count);
  for (const box of await page.getByRole('checkbox').all()) await box.check();
}

export const toMandate = (page: Page, count: number, language: Language = 'en'): Promise<void> =>
  link(page, mandateWords[language].bargainForChosen(count)).click();

export const limitOn = (page: Page, term: 'price_rub' | 'delivery_days', language: Language = 'en') =>
  page
    .getByRole('group', { name: termWords[language].names[term], exact: true })
    .getByLabel(mandateWords[language].atMost);

/** From anywhere to the deal's page. */
export async function bargain(page: Page, sellers: number, atMost: string): Promise<void> {
  await chooseSellers(page, sellers);
  await toMandate(page, sellers);
  await limitOn(page, 'price_rub').fill(atMost);
  await button(page, 'Start bargaining').click();
  await expect(page).toHaveURL(/deals\/\w{12}$/);
}
