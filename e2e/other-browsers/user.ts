import { readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { scratchFolder } from '../../test/support/processes.ts';
import type { Driver, Launch } from './driver.ts';

export const control = (words: string, within = ''): string =>
  `${within}//*[self::button or self::a][not(@disabled)][@aria-label="${words}" or .//text()[normalize-space()="${words}"]]`;

const field = (label: string): string => `//input[@id=//label[starts-with(., "${label}")]/@for]`;

const elementAt = (xpath: string): string =>
  `document.evaluate(${JSON.stringify(xpath)}, document, null, XPathResult.FIRST_ORDERED_NODE_TYPE).singleNodeValue`;

const IS_STILL = `document.getAnimations().every(({ playState }) => playState !== 'running')`;

/** In the page: whether a tap would land on `element`, and not on a bar or a toast above it. */
function scrollIntoReach(element: Element | null): boolean {
  if (!element) return false;
  element.scrollIntoView({ block: 'center', behavior: 'instant' });
  const { x, y, width, height } = element.getBoundingClientRect();
  return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}

export type User = ReturnType<typeof createUser>;

/** What a person does and sees, in any browser. Each action waits for its element, and is then done only once. */
export function createUser(name: string, launch: Launch) {
  const folders = { profile: scratchFolder(), downloads: scratchFolder() };
  let running: Driver | undefined;

  function driver(): Driver {
    if (!running) throw new Error(`${name}’s browser is closed.`);
    return running;
  }

  const waitFor = (expression: string, message: string) =>
    expect.poll(() => driver().evaluate(expression), `${name}: ${message}`).toBe(true);
  const reach = (xpath: string) => waitFor(`${IS_STILL} && (${String(scrollIntoReach)})(${elementAt(xpath)})`, xpath);

  async function text(xpath = '//body'): Promise<string> {
    return String(await driver().evaluate(`${elementAt(xpath)}?.innerText ?? ''`)).replaceAll(/\s+/g, ' ');
  }

  async function tap(xpath: string): Promise<void> {
    await reach(xpath);
    await driver().click(xpath);
  }

  async function screenshot(title: string): Promise<string> {
    const path = test.info().outputPath(`${title}-${name}.png`);
    await writeFile(path, await driver().screenshot());
    return path;
  }

  return {
    name,
    text,
    tap,
    screenshot,
    waitFor,
    version: () => driver().version,
    goTo: (tab: string) => tap(control(tab, '//nav')),
    sees: (words: string | RegExp) => expect.poll(() => text(), `${name} sees`).toMatch(words),

    async open(url: string): Promise<void> {
      running = await launch(folders);
      await running.visit(url);
    },

    async close(): Promise<void> {
      const closing = running;
      running = undefined;
      await closing?.quit();
    },

    async fill(label: string, value: string): Promise<void> {
      await reach(field(label));
      await driver().type(field(label), value);
    },

    async choose(label: string, path: string): Promise<void> {
      const button = `//label[normalize-space()="${label}"]`;
      await reach(button);
      await driver().chooseFile(`${button}/input`, path);
    },

    /** Fails if the screen overflows sideways, and keeps a picture of it. */
    async look(title: string): Promise<string> {
      await waitFor(`${IS_STILL} && document.documentElement.scrollWidth <= innerWidth`, `${title} fits the width`);
      return screenshot(title);
    },

    /** A browser makes the file before it fills it, so this waits for contents that pass `isWhole`. */
    async saved(ending: string, isWhole: (contents: Buffer) => boolean): Promise<Buffer> {
      let contents = Buffer.alloc(0);
      await expect(async () => {
        const [file = 'missing'] = (await readdir(folders.downloads)).filter((saved) => saved.endsWith(ending));
        contents = await readFile(join(folders.downloads, file));
        expect(isWhole(contents), `${file} is whole`).toBe(true);
      }).toPass({ timeout: 30_000 });
      return contents;
    },
  };
}
