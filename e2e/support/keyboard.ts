import { expect, type Locator, type Page } from '@playwright/test';
import { shellWords } from '../../src/app/shell/words.ts';
import { heading, link } from './steps.ts';

export const VIEWPORTS = { narrow: { width: 360, height: 740 }, wide: { width: 1280, height: 800 } };
export const DESK = { isMobile: false, hasTouch: false };

const MOST_STOPS = 60;

/** In the page: the focused control, if nothing marks it or something lies over it. */
function hiddenFocus(): string | undefined {
  const focused = document.activeElement;
  if (!focused || focused === document.body) return undefined;
  const marked = [focused, focused.parentElement].find((one) => one && getComputedStyle(one).outlineStyle !== 'none');
  // A date field's picker button is marked by the browser, out of a script's sight.
  if (!marked) return focused.matches('[type^=date]') ? undefined : `no outline: ${focused.outerHTML}`;
  const { x, y, width, height } = marked.getBoundingClientRect();
  const above = document.elementFromPoint(x + width / 2, y + height / 2);
  return above && !above.closest('.toast') && !marked.contains(above) && !above.contains(marked)
    ? `covered: ${focused.outerHTML}`
    : undefined;
}

/** Presses Tab until `target` has the focus, and fails if the focus cannot be seen at any stop. */
export async function tabTo(target: Locator): Promise<void> {
  const page = target.page();
  await expect(target).toBeEnabled({ timeout: 60_000 });
  for (let stop = 0; stop < MOST_STOPS; stop++) {
    if (await target.evaluate((element) => element === document.activeElement)) return;
    await page.keyboard.press('Tab');
    expect.soft(await page.evaluate(hiddenFocus)).toBeUndefined();
  }
  throw new Error(`Tab does not reach ${String(target)}`);
}

export async function press(target: Locator, key = 'Enter'): Promise<void> {
  await tabTo(target);
  await target.page().keyboard.press(key);
}

export async function typeInto(field: Locator, text: string): Promise<void> {
  await tabTo(field);
  await field.page().keyboard.insertText(text);
}

/** A new screen starts at its heading. */
export const arriveAt = (page: Page, title: string | RegExp): Promise<void> =>
  expect(heading(page, title).and(page.locator('h1'))).toBeFocused({ timeout: 60_000 });

export async function openTab(page: Page, name: string): Promise<void> {
  await press(link(page.getByRole('navigation'), name));
  await arriveAt(page, name);
}

export async function startAs(page: Page, name: string, language: 'en' | 'ru' = 'en'): Promise<void> {
  await typeInto(page.getByLabel(shellWords[language].yourName), name);
  await page.keyboard.press('Enter');
  await arriveAt(page, shellWords[language].today);
}

export async function chooseFile(field: Locator, name: string, buffer: Buffer): Promise<void> {
  const [chooser] = await Promise.all([field.page().waitForEvent('filechooser'), press(field, 'Space')]);
  await chooser.setFiles({ name, mimeType: 'application/octet-stream', buffer });
}
