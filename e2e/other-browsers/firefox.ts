import { launch, type ElementHandle } from 'puppeteer-core';
import { ZONE } from '../support/calendars.ts';
import { SCREEN, type Launch } from './driver.ts';

export const launchFirefox: Launch = async ({ profile, downloads }) => {
  const browser = await launch({
    browser: 'firefox',
    executablePath: process.env.PARLEY_FIREFOX ?? '/usr/bin/firefox-esr',
    userDataDir: profile,
    defaultViewport: SCREEN,
    timeout: 90_000,
    env: { ...process.env, TZ: ZONE },
    extraPrefsFirefox: {
      'intl.accept_languages': 'en-GB',
      'browser.download.folderList': 2,
      'browser.download.dir': downloads,
      'browser.download.alwaysOpenPanel': false,
    },
  });
  const page = await browser.newPage();

  async function find(xpath: string) {
    const element = await page.$(`xpath/${xpath}`);
    if (!element) throw new Error(`Nothing matches ${xpath}`);
    return element as ElementHandle<HTMLInputElement>;
  }

  return {
    version: await browser.version(),
    visit: (url) => page.goto(url),
    evaluate: (expression) => page.evaluate(expression),
    click: async (xpath) => (await find(xpath)).click(),
    type: async (xpath, text) => (await find(xpath)).type(text),
    chooseFile: async (xpath, path) => (await find(xpath)).uploadFile(path),
    screenshot: () => page.screenshot(),
    quit: () => browser.close(),
  };
};
