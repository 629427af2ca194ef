import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Page } from '@playwright/test';
import { strToU8, zipSync } from 'fflate';
import { HOUR } from '../../src/time/units.ts';
import { commandLinePerson, type CommandLinePerson } from '../../test/support/processes.ts';
import { dailyCalendar, inDays, iso, ZONE } from '../support/calendars.ts';
import { expect, test } from '../support/fixtures.ts';
import {
  button,
  chooseCalendarFile,
  goTo,
  importCalendar,
  inviteLink,
  link,
  linkWithCommandLine,
  section,
  start,
} from '../support/steps.ts';

const always = (url: string, name: string) => commandLinePerson(url, name, '--zone', ZONE, '--hours', '00:00-24:00');

/** The hours, on the day `days` ahead, at which `asker` is offered a whole hour with Anna. */
async function freeHours(asker: CommandLinePerson, days = 2): Promise<number[]> {
  const range = ['--from', iso(inDays(days, 0)), '--to', iso(inDays(days + 1, 0))];
  const { slots } = await asker.run<{ slots: string[][] }>(
    'find',
    'Anna',
    ...range,
    '--minutes',
    '15',
    '--limit',
    '96',
  );
  const isFree = (time: number) => slots.some(([start = '']) => Date.parse(start) === time);
  return [...Array(24).keys()].filter((hour) =>
    [0, 0.25, 0.5, 0.75].every((part) => isFree(inDays(days, hour + part))),
  );
}

const closeDialog = (page: Page) => button(page.getByRole('dialog'), 'Close').click();

test('several calendars count together, and a bad file leaves them as they were', async ({ stage }) => {
  const hub = await stage.hub();
  const [{ page }, boris] = await Promise.all([stage.phone(hub.url), always(hub.url, 'Boris')]);
  await start(page, 'Anna');
  await linkWithCommandLine(page, boris);
  const work = dailyCalendar('Work', ['0900', '1400']);
  await importCalendar(page, 'Work', work);
  await importCalendar(
    page,
    'Home',
    Buffer.from(zipSync({ 'home.ics': strToU8(dailyCalendar('Home', ['1700', '2100'])) })),
  );
  await expect.poll(() => freeHours(boris)).toEqual([14, 15, 16]);

  const bad: [contents: string, message: string][] = [
    [work.slice(0, -60), 'cut short'],
    ['<!doctype html><title>Sign in</title>', 'This is a web page'],
    ['Monday;9:00;Dentist', 'This is not a calendar'],
  ];
  for (const [contents, message] of bad) {
    await chooseCalendarFile(page, 'Work.ics', contents);
    await expect(page.getByRole('alert')).toContainText(message);
    await closeDialog(page);
  }
  await chooseCalendarFile(page, 'Work.ics', dailyCalendar('Work', ['0900', '1100']).replaceAll(ZONE, 'Mars/Olympus'));
  await expect(page.getByRole('dialog', { name: 'Before this is shared' })).toContainText('Mars/Olympus');
  expect(await freeHours(boris)).toEqual([14, 15, 16]);
  await button(page, 'Replace “Work”').click();
  await expect.poll(() => freeHours(boris)).toEqual([11, 12, 13, 14, 15, 16]);

  await chooseCalendarFile(page, 'Work.ics', dailyCalendar('Work', ['1100', '1200']));
  await button(page, 'Add as another calendar').click();
  await expect(section(page, 'My calendars')).toContainText('Work 2');
  await chooseCalendarFile(page, 'Work.ics', dailyCalendar('Work', ['1300', '1400']));
  await button(page, 'Replace “Work 2”').click();
  await expect.poll(() => freeHours(boris)).toEqual([11, 12, 14, 15, 16]);

  await button(page, 'Remove Home').click();
  await button(page, 'Remove').click();
  await expect.poll(() => freeHours(boris)).toContain(20);
});

test('hours are chosen per person, with blocks, days away, a buffer and a least notice', async ({ stage }) => {
  const hub = await stage.hub();
  const [{ page }, client, spouse] = await Promise.all([
    stage.phone(hub.url),
    always(hub.url, 'Client'),
    always(hub.url, 'Spouse'),
  ]);
  await start(page, 'Anna');
  await linkWithCommandLine(page, spouse);
  await client.run('join', await inviteLink(page));
  await page.getByLabel('Hours on offer').selectOption('Work');
  await button(page, 'Accept').click();
  await expect(link(page, 'Find a time')).toBeVisible();
  await importCalendar(page, 'Work', dailyCalendar('Work', ['1200', '1300']));

  await link(page, 'Work hours').click();
  for (const day of ['Sat', 'Sun']) await button(section(page, 'Work hours'), day).click();
  await section(page, 'Work hours').getByLabel('To').selectOption('16:00');
  await page.getByLabel('Gap between meetings').selectOption('15');
  await page.getByLabel('Least notice').selectOption('1440');
  await expect.poll(() => freeHours(client)).toEqual([9, 10, 14, 15]);
  expect(await freeHours(spouse)).toEqual([9, 10, 14, 15, 16, 17, 18, 19, 20]);
  const soon = ['--from', iso(Date.now()), '--to', iso(Date.now() + 23 * HOUR), '--minutes', '15'];
  await expect.poll(() => spouse.run('find', 'Anna', ...soon)).toMatchObject({ slots: [] });

  await goTo(page, 'Calendar');
  await button(page, 'Block time').click();
  // The grid runs from 08:00 to 22:00.
  const day = page
    .locator('.week-date.today')
    .evaluate((today) => [...(today.parentElement?.querySelectorAll('.week-date') ?? [])].indexOf(today));
  const box = await page
    .locator('.week-day')
    .nth((await day) + 2)
    .boundingBox();
  if (!box) throw new Error('the week grid is not on the screen');
  const at = (hour: number) => [box.x + box.width / 2, box.y + (box.height * (hour - 8)) / 14] as const;
  await page.mouse.move(...at(18.2));
  await page.mouse.down();
  await page.mouse.move(...at(19.8));
  await page.mouse.up();
  await expect(section(page, 'Blocked time')).toContainText(/18:00\s*–\s*20:00/);
  await button(page, 'Days away').click();
  await page.getByLabel('First day').fill(iso(inDays(4, 12)).slice(0, 10));
  await button(page, 'Mark as away').click();
  await expect.poll(() => freeHours(spouse, 4)).toEqual([]);
  expect(await freeHours(spouse)).toEqual([9, 10, 14, 15, 16, 17, 20]);
});

test('a computer hands over a feed and a file by QR code, and a failing feed keeps its data', async ({ stage }) => {
  let feed = dailyCalendar('Feed', ['0900', '1900']);
  const server = createServer((_, response) => response.end(feed)).listen(0, '127.0.0.1');
  await once(server.unref(), 'listening');
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  const hub = await stage.hub({ args: ['--allow-host', host] });
  const desk = { isMobile: false, hasTouch: false, viewport: { width: 1100, height: 800 } };
  const [phone, { page: computer }, boris] = await Promise.all([
    stage.phone(hub.url),
    stage.phone(`${hub.url}/computer`, desk),
    always(hub.url, 'Boris'),
  ]);
  const { page } = phone;
  await start(page, 'Anna');
  await linkWithCommandLine(page, boris);

  async function scanComputer(): Promise<void> {
    await phone.pointCameraAt(computer.getByRole('img', { name: 'QR code for the phone' }));
    await goTo(page, 'People');
    await link(page, 'Scan').click();
    await button(page, 'Receive the calendar').click();
    await expect(computer.getByText('Your phone has it')).toBeVisible();
  }

  await computer.getByLabel('Calendar address').fill(`http://${host}/private.ics`);
  await button(computer, 'Show the code').click();
  await scanComputer();
  await expect.poll(() => freeHours(boris)).toEqual([19, 20]);
  await button(computer, 'Send another').click();
  await computer.getByLabel('Choose a file').setInputFiles({
    name: 'gym.ics',
    mimeType: 'text/calendar',
    buffer: Buffer.from(dailyCalendar('Gym', ['2000', '2100'])),
  });
  await scanComputer();
  await expect.poll(() => freeHours(boris)).toEqual([19]);
  await computer.goto(hub.url);
  await expect(computer.getByLabel('Your name')).toBeVisible();

  feed = '<html><body>Please sign in</body></html>';
  await button(page, 'Refresh').click();
  await expect(section(page, 'My calendars')).toContainText(
    /Feed.*read .*login page.*The last good copy is still used/,
  );
  expect(await freeHours(boris)).toEqual([19]);
  await goTo(page, 'Today');
  await link(page, 'Find a time with Boris').click();
  await expect(page.getByText('Your calendar “Feed” is not updating')).toBeVisible();
  await goTo(page, 'Calendar');
  await link(page, 'Add a calendar').click();
  await page.getByLabel('Calendar address').fill(`http://${host}/other.ics`);
  await button(page, 'Subscribe').click();
  await expect(page.getByRole('alert')).toContainText('login page');
  await closeDialog(page);
  feed = dailyCalendar('Choir', ['1900', '2000']);
  await button(page, 'Subscribe').click();
  await expect.poll(() => freeHours(boris)).toEqual([]);
});
