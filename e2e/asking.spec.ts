import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { commandLinePerson, scratchFolder } from '../test/support/processes.ts';
import { dailyCalendar, inDays, iso, ZONE } from './support/calendars.ts';
import { expect, test } from './support/fixtures.ts';
import { approveNext, button, goTo, linkWithCommandLine, start, suggestedTimes } from './support/steps.ts';

async function ask(page: Page, phrase: string): Promise<void> {
  await goTo(page, 'Today');
  await page.getByLabel('Ask your agent').fill(phrase);
  await button(page, 'Go').click();
}

const chips = (page: Page): Promise<string[]> => page.locator('.chips option:checked').allInnerTexts();

test('a phrase in either language becomes chips that can be edited, and leads to a meeting', async ({ stage }) => {
  const hub = await stage.hub();
  const [{ page }, boris] = await Promise.all([
    stage.phone(hub.url),
    commandLinePerson(hub.url, 'Boris', '--zone', ZONE),
  ]);
  await start(page, 'Anna');
  await linkWithCommandLine(page, boris);
  const file = join(scratchFolder(), 'boris.ics');
  await writeFile(file, dailyCalendar('Boris', ['0900', '1700'], ['1800', '2030']));
  await boris.run('calendar', 'add', file);

  for (const phrase of [
    'Найди час с Борисом на следующей неделе, лучше днём',
    'Find an hour with Boris next week, afternoon if possible',
  ]) {
    await ask(page, phrase);
    await expect.poll(() => chips(page)).toEqual(['1 hr', 'Next week', 'Afternoon', 'If possible']);
    await expect.poll(() => suggestedTimes(page)).toEqual(['17:00–18:00', '17:00–18:00', '17:00–18:00']);
    await expect(page.getByText('Boris’s calendar was read')).toBeVisible();
  }

  await page.getByLabel('Length').selectOption('120');
  await expect(page.getByText('No common time. There is no such gap for Boris.')).toBeVisible();
  await expect(button(page, /^Propose/)).toHaveCount(0);
  await page.getByRole('radio', { name: 'Shorter' }).check();
  await button(page, /^Propose: .*17:00/).click();
  await approveNext(boris);
  await expect(button(page, 'Add to calendar')).toBeVisible();

  await ask(page, 'Cancel my meeting with Boris');
  await page.getByRole('link', { name: 'Cancel', exact: true }).click();
  await button(page, 'Yes, cancel it').click();
  await expect.poll(() => boris.run('meetings')).toMatchObject([{ status: 'cancelled' }]);
});

test('it asks about an ambiguous name or time, and shows the words that it did not use', async ({ stage }) => {
  const hub = await stage.hub();
  const person = (name: string) => commandLinePerson(hub.url, name, '--zone', ZONE);
  const [{ page }, petrov, ivanov] = await Promise.all([
    stage.phone(hub.url),
    person('Борис Петров'),
    person('Борис Иванов'),
  ]);
  await start(page, 'Anna');
  for (const other of [petrov, ivanov]) await linkWithCommandLine(page, other);

  await ask(page, 'Предложи Борису завтра в восемь, бряк');
  await expect(page.getByText('Not understood: бряк')).toBeVisible();
  await button(page, 'Борис Иванов').click();
  await button(page, 'Tomorrow, 20:00').click();
  await expect(page.getByText('Not understood: бряк')).toBeVisible();
  expect(await ivanov.run('pending')).toEqual([]);
  await button(page, 'Propose: Tomorrow, 20:00').click();
  await expect
    .poll(async () =>
      (await ivanov.run<{ slot: string[] }[]>('pending')).map(({ slot }) => iso(Date.parse(slot[0] ?? ''))),
    )
    .toEqual([iso(inDays(1, 20))]);

  await ask(page, 'Find 30 minutes with Petrov and Ivanov');
  await expect(page.getByRole('radio')).toHaveCount(3);
  await expect(button(page, /^Propose/)).toBeVisible();
  await ask(page, 'What is the weather like?');
  await expect(page.getByText('I didn’t catch what to do')).toBeVisible();
});
