import { setTimeout as pause } from 'node:timers/promises';
import { chromium } from '@playwright/test';
import { launch } from 'puppeteer-core';
import { ZONE } from '../../e2e/support/calendars.ts';
import { findChromium } from '../../scripts/chromium.mjs';
import type { Sessions } from './slowing.ts';

/** A browser goes on building its own windows for a second or two, on the same cores. */
async function untilQuiet(browser: Sessions['browser']): Promise<void> {
  for (let before = -1; ; await pause(300)) {
    const { processInfo } = await browser.send('SystemInfo.getProcessInfo');
    const seconds = processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0);
    if (seconds - before <= 0.02) return;
    before = seconds;
  }
}

/**
 * Starts Chromium on a profile, with one empty tab of a phone's size and nothing that inspects it.
 * Playwright always listens to a page's errors, which makes V8 parse a script again when it first builds an `Error`.
 */
export async function startBareBrowser(profile: string) {
  const running = await launch({
    executablePath: findChromium() ?? chromium.executablePath(),
    userDataDir: profile,
    args: ['--no-sandbox', '--disable-gpu', '--accept-lang=en-GB'],
    env: { ...process.env, TZ: ZONE },
    targetFilter: (target) => target.type() === 'browser',
    waitForInitialPage: false,
  });
  const browser = await running.target().createCDPSession();
  await untilQuiet(browser as never);
  const { targetInfos } = await browser.send('Target.getTargets');
  const tab = await browser.connection()!.createSession(targetInfos.find(({ type }) => type === 'page')!);
  await tab.send('Page.enable');
  await tab.send('Emulation.setDeviceMetricsOverride', { width: 390, height: 844, deviceScaleFactor: 1, mobile: true });
  await untilQuiet(browser as never);

  return {
    sessions: { tab, browser } as unknown as Sessions,
    close: () => running.close(),
    /** Opens the address, runs `script` there before the page's own, and resolves to its value. */
    async visit<T>(url: string, script: string): Promise<T> {
      await tab.send('Page.addScriptToEvaluateOnNewDocument', { source: `globalThis.outcome = ${script}` });
      await Promise.all([
        new Promise((done) => tab.once('Page.frameNavigated', done)),
        tab.send('Page.navigate', { url }),
      ]);
      const { result, exceptionDetails } = await tab.send('Runtime.evaluate', {
        expression: 'outcome',
        awaitPromise: true,
        returnByValue: true,
      });
      if (exceptionDetails) throw new Error(result.description ?? exceptionDetails.text);
      return result.value as T;
    },
  };
}
