import { gzipSync } from 'node:zlib';
import type { BrowserContext, Locator, Page } from '@playwright/test';
import { commandLinePerson } from '../../test/support/processes.ts';
import { inDays, iso } from './calendars.ts';
import { button, goTo, linkWithCommandLine, start } from './steps.ts';

export const MOST_FIRST_SCREEN_BYTES = 150_000;

/**
 * The gzipped size of every script that a new tab fetches until `signOn` it shows and the network is quiet. Idle time
 * never comes to that tab, so what the app leaves for then is neither fetched nor counted.
 */
export async function firstScreenBytes(context: BrowserContext, url: string, signOn: (page: Page) => Locator) {
  const page = await context.newPage();
  await page.addInitScript(() => Object.assign(globalThis, { requestIdleCallback: () => 0 }));
  const bodies: Promise<Buffer>[] = [];
  page.on('response', (response) => /\.(js|wasm)$/.test(response.url()) && bodies.push(response.body()));
  await page.goto(url);
  await signOn(page).waitFor();
  await page.waitForLoadState('networkidle');
  const sizes = (await Promise.all(bodies)).map((body) => gzipSync(body).length);
  await page.close();
  if (sizes.length === 0) throw new Error('No script was seen.');
  return sizes.reduce((sum, size) => sum + size);
}

/** Makes an account whose Today has a link, its news and a proposal to answer. */
export async function fillToday(page: Page, hubUrl: string): Promise<void> {
  const [boris] = await Promise.all([commandLinePerson(hubUrl, 'Boris'), start(page, 'Anna')]);
  await linkWithCommandLine(page, boris);
  await boris.run('propose', 'Anna', '--at', iso(inDays(2, 12)), '--minutes', '30');
  await goTo(page, 'Today');
  await proposalOn(page).waitFor();
}

export const startButtonOn = (page: Page): Locator => button(page, 'Start');
export const proposalOn = (page: Page): Locator => page.getByRole('article');
