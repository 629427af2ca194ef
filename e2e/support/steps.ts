import { expect, type Locator, type Page } from '@playwright/test';
import type { CommandLinePerson } from '../../test/support/processes.ts';
import { countUnsent } from './unsent.ts';

// What a person does in the app, by the English words on the screen.

export const button = (within: Page | Locator, name: string | RegExp): Locator =>
  within.getByRole('button', { name, exact: true });
export const link = (within: Page | Locator, name: string | RegExp): Locator => within.getByRole('link', { name });
export const heading = (page: Page, name: string | RegExp): Locator => page.getByRole('heading', { name, exact: true });
export const section = (page: Page, name: string | RegExp): Locator => page.getByRole('region', { name });

export const goTo = (page: Page, tab: 'Today' | 'People' | 'Calendar' | 'Deals' | 'Settings'): Promise<void> =>
  link(page.getByRole('navigation'), tab).click();

export async function start(page: Page, name: string): Promise<void> {
  await page.getByLabel('Your name').fill(name);
  await button(page, 'Start').click();
  await expect(heading(page, 'Today')).toBeVisible();
}

/** Leaves the page on the invite's QR code. */
export async function inviteLink(page: Page): Promise<string> {
  await goTo(page, 'People');
  await expect(heading(page, 'People')).toBeVisible();
  await button(page, 'Invite').click();
  await button(page, 'Copy link').click();
  await expect(page.getByText('Copied')).toBeVisible();
  await button(page, 'Dismiss').click();
  return page.evaluate(() => navigator.clipboard.readText());
}

export async function pasteInvite(page: Page, text: string): Promise<void> {
  await goTo(page, 'People');
  await link(page, 'Scan').click();
  await page.getByLabel('Or paste the invite link').fill(text);
}

/** Both pages end on the other person's page. */
export async function linkPages(inviter: Page, joiner: Page): Promise<void> {
  await pasteInvite(joiner, await inviteLink(inviter));
  await button(joiner, 'Ask to link').click();
  await button(inviter, 'Accept').click();
  for (const page of [inviter, joiner]) await expect(link(page, 'Find a time')).toBeVisible();
}

export async function approveNext(person: CommandLinePerson, ...options: string[]): Promise<void> {
  const pending = () => person.run<{ id: string }[]>('pending');
  await expect.poll(async () => (await pending()).length).toBeGreaterThan(0);
  await person.run('approve', (await pending())[0]?.id ?? '', ...options);
}

/** The page invites, and ends on the other person's page. */
export async function linkWithCommandLine(page: Page, person: CommandLinePerson): Promise<void> {
  await person.run('join', await inviteLink(page));
  await button(page, 'Accept').click();
  await expect(link(page, 'Find a time')).toBeVisible();
  await expect.poll(async () => (await person.run<{ state: string }[]>('people')).at(-1)?.state).toBe('active');
}

export async function chooseCalendarFile(page: Page, name: string, contents: string | Buffer): Promise<void> {
  await goTo(page, 'Calendar');
  await link(page, 'Add a calendar').click();
  await page
    .getByLabel('Choose a file')
    .setInputFiles({ name, mimeType: 'text/calendar', buffer: Buffer.from(contents) });
}

export async function importCalendar(page: Page, name: string, contents: string | Buffer): Promise<void> {
  await chooseCalendarFile(page, `${name}.ics`, contents);
  await expect(section(page, 'My calendars')).toContainText(name);
}

/** The hours of the suggested slots, as "15:00–16:00". */
export async function suggestedTimes(page: Page): Promise<string[]> {
  const texts = await page.getByRole('group', { name: 'Best times' }).locator('label').allInnerTexts();
  return texts.map((text) => /\d\d:\d\d\s*–\s*\d\d:\d\d/.exec(text)?.[0].replace(/\s/g, '') ?? text);
}

/** Until the hub has taken everything, closing the browser would leave it queued. */
export async function waitUntilSent(page: Page): Promise<void> {
  await expect.poll(() => page.evaluate(countUnsent)).toBe(0);
}
