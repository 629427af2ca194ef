import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { fileWords } from '../../src/app/files/words.ts';
import { notificationWords } from '../../src/app/notifications/words.ts';
import { shellWords } from '../../src/app/shell/words.ts';
import { commandLinePerson, type HubProcess } from '../../test/support/processes.ts';
import { MB, sendByCommand, shareFromAnotherApp } from './files.ts';
import type { Inspect } from './inspect.ts';
import { startLine } from './line.ts';
import type { Phone } from './phone.ts';
import { answerPermissionWith } from './push.ts';
import { button, heading, link, linkWithCommandLine, start } from './steps.ts';

interface Stage {
  hub(): Promise<HubProcess>;
  phone(url: string): Promise<Phone>;
}

const CASTS = {
  en: { other: 'Anna', picture: 'garden.png', sheet: 'Budget for the choir’s spring tour.xlsx' },
  ru: { other: 'Анна', picture: 'сад.png', sheet: 'Смета весенних гастролей хора.xlsx' },
};

/** Shows `inspect` each screen of files and notifications, on a hub and a phone of its own. */
export async function tourFilesAndNotifications(stage: Stage, language: 'en' | 'ru', inspect: Inspect): Promise<void> {
  const [t, notifications, cast] = [fileWords[language], notificationWords[language], CASTS[language]];
  const hub = await stage.hub();
  const line = await startLine(hub.port);
  const [phone, other] = await Promise.all([stage.phone(line.url), commandLinePerson(hub.url, cast.other)]);
  const { page } = phone;
  const tab = (name: string) => link(page.getByRole('navigation'), name).click();
  await answerPermissionWith(phone, 'granted');
  await start(page, 'Boris');
  await linkWithCommandLine(page, other);
  await page.goto(`${line.url}/settings`);
  await page.getByLabel('Language').selectOption(language);
  await expect(page.getByText(notifications.state.off)).toBeVisible();
  await inspect('notification-settings', page);

  await sendByCommand(other, 'Boris', cast.picture, readFileSync('public/icon-512.png'));
  await tab(shellWords[language].today);
  await expect(button(page, t.accept)).toBeVisible();
  await expect(button(page, notifications.turnOn)).toBeVisible();
  await inspect('file-offer', page);
  await button(page, t.accept).click();
  await expect(page.getByRole('img', { name: cast.picture })).toBeVisible();
  await inspect('file-received', page);

  await shareFromAnotherApp(page, [{ name: cast.sheet, mimeType: 'text/plain', buffer: randomBytes(20 * MB) }]);
  await expect(heading(page, t.sendTo)).toBeVisible();
  await inspect('file-share', page);
  line.cutAfter('up', 12 * MB);
  await button(page, cast.other).click();
  await expect(page.getByRole('main').getByText(t.paused)).toBeVisible();
  await inspect('person-files', page);
  await link(page, cast.sheet).click();
  await expect(page.getByText(t.resumes)).toBeVisible();
  await inspect('file-paused', page);
}
