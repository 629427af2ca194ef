import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chromium, expect, type Page } from '@playwright/test';
import { findChromium } from '../../scripts/chromium.mjs';
import { freePort, scratchFolder } from '../../test/support/processes.ts';

/**
 * A browser that is driven only for the taps. While DevTools is attached it keeps a copy of every request's body,
 * which would be measured as the app's memory and time.
 */
export async function launchBrowser(url: string) {
  const port = await freePort();
  const flags = [
    '--headless',
    '--no-sandbox',
    '--disable-gpu',
    '--no-first-run',
    '--disable-background-networking',
    '--disable-component-update',
    '--lang=en-GB',
  ];
  const child = spawn(
    findChromium() ?? chromium.executablePath(),
    [...flags, `--remote-debugging-port=${port}`, `--user-data-dir=${scratchFolder()}`, url],
    { stdio: 'ignore' },
  );
  const exited = once(child, 'exit');
  process.once('exit', () => child.kill());
  const devtools = `http://127.0.0.1:${port}`;
  await expect
    .poll(() =>
      fetch(`${devtools}/json`).then(
        (list) => list.text(),
        () => '',
      ),
    )
    .toContain(url);

  return {
    pid: child.pid ?? 0,
    async drive<T>(work: (page: Page) => Promise<T>): Promise<T> {
      const connection = await chromium.connectOverCDP(devtools);
      try {
        const page = connection.contexts()[0]?.pages()[0];
        if (!page) throw new Error('the browser has no page');
        await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
        return await work(page);
      } finally {
        await connection.close();
      }
    },
    async quit(): Promise<void> {
      child.kill();
      await exited;
    },
  };
}

/** By its path, as a file picker does. Playwright would send a connected browser the contents. */
export async function pickFile(page: Page, path: string): Promise<void> {
  const devtools = await page.context().newCDPSession(page);
  const { result } = await devtools.send('Runtime.evaluate', { expression: 'document.querySelector("[type=file]")' });
  await devtools.send('DOM.setFileInputFiles', { objectId: result.objectId, files: [path] });
}

/** DevTools holds a new worker until it has attached to it, and would leave it held. */
export async function workerStarted(page: Page): Promise<void> {
  await expect(page.getByRole('progressbar')).toBeVisible();
  await expect.poll(() => page.workers()[0]?.evaluate(() => true)).toBe(true);
}
