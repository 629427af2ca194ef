import { loadavg } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from '@playwright/test';
import { MB, serviceWorkerReady } from '../../e2e/support/files.ts';
import { startLine, type Direction, type Line } from '../../e2e/support/line.ts';
import { button, linkPages, start } from '../../e2e/support/steps.ts';
import { startHubProcess } from '../../test/support/processes.ts';
import { launchBrowser, pickFile, workerStarted } from './browser.ts';
import { randomFile, sha256Of, SIZE } from './large-file.ts';
import { watchMemory } from './memory.ts';
import { plainTransfer } from './plain.ts';

const BITS_PER_SECOND = 100e6;
const SETTLING = 5000;

async function untilMoved(line: Line, direction: Direction, bytes: number): Promise<void> {
  const timeout = 60_000 + (4 * SIZE * 8000) / BITS_PER_SECOND;
  await expect.poll(() => line.moved[direction], { timeout, intervals: [50] }).toBeGreaterThanOrEqual(bytes);
}

test('a large file goes from browser to browser', async () => {
  const path = randomFile(SIZE);

  let hub = await startHubProcess();
  const [hers, his] = await Promise.all([startLine(hub.port, BITS_PER_SECOND), startLine(hub.port, BITS_PER_SECOND)]);
  const [anna, boris] = await Promise.all([launchBrowser(hers.url), launchBrowser(his.url)]);

  /** From the tap until the screen says that it is done, with the hub killed and started again halfway. */
  async function measure(
    line: Line,
    direction: Direction,
    browser: typeof anna,
    tap: () => Promise<number>,
    done: string,
  ) {
    await sleep(SETTLING);
    const [browserMemory, hubMemory] = [watchMemory(() => browser.pid), watchMemory(() => hub.pid)];
    const before = line.moved[direction];
    const began = await tap();
    await untilMoved(line, direction, before + SIZE / 2);
    await hub.stop('SIGKILL');
    hub = await startHubProcess({ port: hub.port, data: hub.data });
    await untilMoved(line, direction, before + SIZE);
    const ended = await browser.drive(async (page) => {
      await page.getByRole('main').getByText(done).waitFor({ timeout: 120_000 });
      return performance.now();
    });
    const result = { seconds: (ended - began) / 1000, load: loadavg()[0], browser: browserMemory(), hub: hubMemory() };
    console.log(direction, JSON.stringify(result));
    return result;
  }

  try {
    await anna.drive((sender) =>
      boris.drive(async (recipient) => {
        await Promise.all([start(sender, 'Anna'), start(recipient, 'Boris')]);
        await linkPages(sender, recipient);
        await Promise.all([serviceWorkerReady(sender), serviceWorkerReady(recipient)]);
      }),
    );
    const choose = () =>
      anna.drive(async (page) => {
        const began = performance.now();
        await pickFile(page, path);
        await workerStarted(page);
        return began;
      });
    const up = await measure(hers, 'up', anna, choose, 'Waiting to be picked up');

    await boris.drive((page) => button(page, 'Accept').waitFor());
    await anna.quit();
    const accept = () =>
      boris.drive(async (page) => {
        const began = performance.now();
        await button(page, 'Accept').click();
        await workerStarted(page);
        return began;
      });
    const down = await measure(his, 'down', boris, accept, 'Received');

    const savingMemory = watchMemory(() => boris.pid);
    const savedHash = await boris.drive(async (page) => {
      const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Save').click()]);
      return sha256Of(await download.path());
    });
    console.log('memory while saving, MB', savingMemory());
    expect(savedHash).toBe(await sha256Of(path));
    console.log(`${SIZE / MB} MB saved with the right hash`);
    await boris.quit();

    // Each has a line of its own, and neither needs much of a processor.
    const [plainUp, plainDown] = await Promise.all([
      plainTransfer(path, 'up', BITS_PER_SECOND),
      plainTransfer(path, 'down', BITS_PER_SECOND),
    ]);
    for (const [name, { seconds, ...memory }, plain] of [
      ['upload', up, plainUp],
      ['download', down, plainDown],
    ] as const) {
      const percent = (100 * plain) / seconds;
      console.log(`${name}: ${seconds.toFixed(1)} s, plain ${plain.toFixed(1)} s, ${percent.toFixed(0)}% of its speed`);
      expect.soft(percent, `${name} speed`).toBeGreaterThanOrEqual(80);
      expect.soft(memory.browser.above, `${name} memory in the browser`).toBeLessThan(150);
      expect.soft(memory.hub.above, `${name} memory in the hub`).toBeLessThan(150);
    }
  } finally {
    await Promise.all([anna.quit(), boris.quit(), hub.stop()]);
  }
});
