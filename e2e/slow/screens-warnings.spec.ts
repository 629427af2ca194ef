import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { backupWords } from '../../src/app/backup/words.ts';
import { calendarWords } from '../../src/app/calendar/words.ts';
import { marketWords } from '../../src/app/market/words.ts';
import { meetingWords } from '../../src/app/meetings/words.ts';
import { shellWords } from '../../src/app/shell/words.ts';
import { dailyCalendar } from '../support/calendars.ts';
import { hubForOak, OAK, test } from '../support/deals.ts';
import { expect } from '../support/fixtures.ts';
import { inspector } from '../support/inspect.ts';
import { button, heading, link } from '../support/steps.ts';
import { todayWords } from '../../src/app/today/words.ts';
import { groupWords } from '../../src/app/groups/words.ts';

const LOCALES = { en: 'en-GB', ru: 'ru-RU' };

for (const language of ['en', 'ru'] as const) {
  test(`the screens that warn or ask in ${language}`, async ({ stage, stall }, testInfo) => {
    const [shell, calendar, market] = [shellWords[language], calendarWords[language], marketWords[language]];
    const [backup, group] = [backupWords[language], groupWords[language]];
    const inspect = inspector(testInfo);
    let feed = dailyCalendar('Choir', ['1900', '2000']);
    const server = createServer((_, response) => response.end(feed)).listen(0, '127.0.0.1');
    await once(server.unref(), 'listening');
    const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
    const hub = await hubForOak(stage, { args: ['--allow-host', host] });
    const oak = stall(hub.url, 'oak', OAK);
    const notice = `${hub.url}/moved#m1cutshort`;
    const [{ page }] = await Promise.all([stage.phone(notice, { locale: LOCALES[language] }), oak.open()]);
    const tab = (name: string) => link(page.getByRole('navigation'), name).click();
    async function see(name: string, text: string): Promise<void> {
      await expect(page.getByText(text).first()).toBeVisible();
      await inspect(name, page);
    }
    async function openOak(): Promise<void> {
      await page.goto(`${hub.url}/deals`);
      await page.getByRole('searchbox').fill(oak.files.handle);
      await page.keyboard.press('Enter');
    }

    await see('move-notice-elsewhere', backup.pasteNotice);
    await page.goto(`${hub.url}/deals`);
    await page.getByLabel(shell.yourName).fill('Anna');
    await button(page, shell.start).click();
    await expect(heading(page, shell.deals), 'a newcomer stays where the link led').toBeVisible();
    await page.goto(notice);
    await see('move-notice', backup.noticeWhat);
    await page.goto(`${hub.url}/nowhere`);
    await see('not-found', shell.notFoundHint);

    await tab(shell.calendar);
    const file = {
      name: 'Anna.ics',
      mimeType: 'text/calendar',
      buffer: Buffer.from(dailyCalendar('Anna', ['0900', '1000'])),
    };
    for (let time = 0; time < 2; time++) {
      await link(page, calendar.add).click();
      await page.getByLabel(calendar.chooseFile).setInputFiles(file);
    }
    await see('same-name', calendar.keepBoth);
    await button(page, shell.close).click();
    await page.getByLabel(calendar.address).fill(`http://${host}/choir.ics`);
    await button(page, calendar.subscribe).click();
    await expect(button(page, calendar.refresh)).toBeVisible();
    feed = '<html><body>Please sign in</body></html>';
    await button(page, calendar.refresh).click();
    await see('failing-feed', calendar.keepsOld);
    await tab(shell.today);
    await link(page, todayWords[language].guestsOnly).click();
    await page.getByLabel(group.modes.one[0] ?? '').check();
    await button(page, group.findTimes).click();
    await see('find-with-failing-feed', meetingWords[language].calendarFailing('Choir', '').split('Choir')[0] ?? '');

    // The hub starts afresh, and another shop takes the name.
    await openOak();
    await expect(heading(page, OAK.name)).toBeVisible();
    await oak.close();
    await hub.stop();
    await hubForOak(stage, { port: hub.port });
    await stall(hub.url, 'oak', { ...OAK, name: 'Birch' }).open();
    await openOak();
    await see('changed-key', market.keyChangedAdvice);
    await button(page, market.acceptNewKey).click();
    await expect(heading(page, 'Birch')).toBeVisible();
  });
}
