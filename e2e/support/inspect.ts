import { expect, type Page, type TestInfo } from '@playwright/test';
import axe from 'axe-core';
import { TEXT_LIMITS } from '../../src/protocol/text.ts';
import { layoutFaults, lengthenNames } from './layout.ts';

export type Inspect = (name: string, page: Page) => Promise<void>;

const NARROW = { width: 360, height: 740 };
const WIDE = { width: 1280, height: 800 };

const LONG_NAMES = {
  /** The people, shops, goods, calendars, files, titles and places of the tours. */
  pattern:
    /Anna|Boris|Vera|Dina|Oak|Birch|Oslo|Lunch|Dinner|Kranich|Choir|garden|registry|Анна|Борис|Вера|Дина|Дуб|Берёзка|Обед|Ужин|Журавль/g,
  // As long as a name may be, with no place to break it.
  long: 'Wolfeschlegelsteinhausen'.repeat(4).slice(0, TEXT_LIMITS.name),
};

async function axeFaults(page: Page, options: axe.RunOptions): Promise<string[]> {
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(axe.source);
  return page.evaluate(async (given) => {
    const { violations } = await (window as unknown as { axe: typeof axe }).axe.run(given);
    return violations.map(({ id, nodes }) => `${id}: ${nodes[0]?.html}`);
  }, options);
}

/** Does `work` with the browser's text at 200%. */
export async function withLargeText<T>(page: Page, work: () => Promise<T>): Promise<T> {
  const devtools = await page.context().newCDPSession(page);
  const setText = (standard: number) => devtools.send('Page.setFontSizes', { fontSizes: { standard } });
  await setText(32);
  expect(await page.evaluate(() => getComputedStyle(document.documentElement).fontSize)).toBe('32px');
  const result = await work();
  await setText(16);
  await devtools.detach();
  return result;
}

/**
 * Fails the test if axe finds a fault in either theme, or the layout breaks: narrow or wide, with 200% text, with long
 * names, or with both. It saves a picture of the narrow screen, and with PARLEY_PICTURES set, of every view,
 * of both widths in both themes, and in high contrast.
 */
export function inspector(testInfo: TestInfo): Inspect {
  let count = 0;
  return async (name, page) => {
    const number = String(++count).padStart(2, '0');
    const original = page.viewportSize();

    async function check(view: string, size: typeof NARROW, rules?: axe.RunOptions): Promise<void> {
      await page.setViewportSize(size);
      expect.soft(await page.evaluate(layoutFaults, size.width), `${name}, ${view}`).toEqual([]);
      const isPictured = view === 'light' || process.env.PARLEY_PICTURES;
      if (!isPictured && !rules) return;
      // A window as tall as the page keeps the bars at the bottom, where a full-page shot would draw them midway.
      const height = await page.evaluate(
        () => !document.querySelector('dialog[open]') && document.documentElement.scrollHeight,
      );
      if (height) await page.setViewportSize({ width: size.width, height });
      if (isPictured)
        await page.screenshot({ path: testInfo.outputPath(`${number}-${name}-${view}.png`), scale: 'css' });
      if (rules)
        expect.soft(await axeFaults(page, { resultTypes: ['violations'], ...rules }), `${name}, ${view}`).toEqual([]);
    }

    await page.emulateMedia({ colorScheme: 'light', reducedMotion: 'reduce' });
    await check('light', NARROW, {});
    if (process.env.PARLEY_PICTURES) await check('wide-light', WIDE);
    await page.emulateMedia({ colorScheme: 'dark' });
    if (process.env.PARLEY_PICTURES) await check('dark', NARROW);
    await check('wide-dark', WIDE, { runOnly: ['color-contrast', 'link-in-text-block'] });
    if (process.env.PARLEY_PICTURES) {
      await page.emulateMedia({ forcedColors: 'active' });
      await check('high-contrast', NARROW);
      await page.emulateMedia({ forcedColors: 'none' });
    }
    const shorten = await withLargeText(page, async () => {
      await check('large-text', NARROW);
      const undo = await page.evaluateHandle(lengthenNames, LONG_NAMES);
      await check('large-text-long-names', NARROW);
      return undo;
    });
    await check('long-names', NARROW);
    await shorten.evaluate((undo) => undo());
    if (original) await page.setViewportSize(original);
  };
}
