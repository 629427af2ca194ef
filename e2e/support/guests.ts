import { readFile } from 'node:fs/promises';
import { expect, type Page } from '@playwright/test';
import { button } from './steps.ts';

// What a guest does on the page of a guest link, by the English words on the screen.

/** Marks the offered times in order, and sends the answer. */
export async function markTimes(page: Page, name: string, marks: ('Yes' | 'If need be' | 'No')[]): Promise<void> {
  await expect(page.getByRole('group')).toHaveCount(marks.length);
  for (const [index, mark] of marks.entries())
    await page.getByRole('group').nth(index).getByLabel(mark, { exact: true }).check();
  await page.getByLabel('Your name').fill(name);
  await button(page, /^(Send|Change) my answer$/).click();
  await expect(page.getByText('Your answer is sent')).toBeVisible();
}

/** The start of the meeting in the file that "Add to calendar" saves. */
export async function savedStart(page: Page): Promise<number> {
  const saving = page.waitForEvent('download');
  await button(page, 'Add to calendar').click();
  const text = await readFile(await (await saving).path(), 'utf8');
  return Date.parse(/DTSTART:(\w+)/.exec(text)?.[1]?.replace(/^(....)(..)(..)T(..)(..)/, '$1-$2-$3T$4:$5:') ?? '');
}

export async function copyGuestLink(page: Page): Promise<string> {
  await button(page, 'Copy link').click();
  await button(page, 'Dismiss').click();
  return page.evaluate(() => navigator.clipboard.readText());
}
