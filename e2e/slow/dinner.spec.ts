import type { Page } from '@playwright/test';
import { commandLinePerson, type CommandLinePerson } from '../../test/support/processes.ts';
import { dailyCalendar, inDays, iso, ZONE } from '../support/calendars.ts';
import { expect, test } from '../support/fixtures.ts';
import { copyGuestLink, markTimes, savedStart } from '../support/guests.ts';
import {
  approveNext,
  button,
  goTo,
  importCalendar,
  link,
  linkPages,
  linkWithCommandLine,
  section,
  start,
  suggestedTimes,
  waitUntilSent,
} from '../support/steps.ts';

const meetingsOf = (person: CommandLinePerson) => person.run<{ status: string; slot: string[] }[]>('meetings');
const statusOf = (page: Page) => page.locator('.card').getByRole('status');

test('a dinner for three linked people on two hubs and two guests ends at one time, after a decline', async ({
  stage,
}) => {
  test.slow();
  const [north, south] = await stage.hubPair();
  const [{ page: anna }, borissPhone] = await Promise.all([stage.phone(north.url), stage.phone(south.url)]);
  const [vera, gleb] = await Promise.all([
    commandLinePerson(north.url, 'Vera', '--zone', ZONE),
    commandLinePerson(south.url, 'Gleb', '--zone', ZONE),
  ]);
  await Promise.all([start(anna, 'Anna'), start(borissPhone.page, 'Boris')]);
  await linkPages(anna, borissPhone.page);
  for (const person of [vera, gleb]) await linkWithCommandLine(anna, person);
  await importCalendar(borissPhone.page, 'Clinic', dailyCalendar('Clinic', ['0900', '1900']));
  await waitUntilSent(borissPhone.page);
  // The other two run only for the length of a command.
  await borissPhone.close();

  await goTo(anna, 'Today');
  await link(anna, 'A group or guests').click();
  await button(anna, 'Choose all').click();
  await anna.getByLabel('Several guests').check();
  await button(anna, 'Find times').click();
  await anna.getByLabel('Length').selectOption({ label: '2 hrs' });
  await expect.poll(async () => [...new Set(await suggestedTimes(anna))]).toEqual(['19:00–21:00']);
  await anna.getByLabel('What for').fill('Dinner');
  await button(anna, 'Make a link with 3 times').click();
  const guestLink = await copyGuestLink(anna);

  const [{ page: dina }, { page: egor }] = await Promise.all([
    stage.phone(guestLink),
    stage.phone(guestLink, { timezoneId: 'Europe/Lisbon' }),
  ]);
  await expect(dina.getByRole('group').first()).toContainText(/19:00\s*–\s*21:00/);
  await expect(egor.getByRole('group').first()).toContainText(/18:00\s*–\s*20:00/);
  await markTimes(dina, 'Dina', ['Yes', 'Yes', 'No']);
  await markTimes(egor, 'Egor', ['Yes', 'No', 'If need be']);
  await expect(section(anna, 'Times on offer')).toContainText('Yes: Dina, Egor');
  await approveNext(vera);
  expect(await meetingsOf(vera)).toMatchObject([{ status: 'waiting' }]);
  await expect(section(anna, 'Linked people')).toContainText('1 of 3 answered');
  const [{ id: asked = '' } = {}] = await gleb.run<{ id?: string }[]>('pending');
  await gleb.run('decline', asked, '--note', 'On call');
  await expect(statusOf(anna)).toContainText('Declined');
  await expect.poll(() => meetingsOf(vera)).toMatchObject([{ status: 'cancelled' }]);

  await link(anna, 'Start a new round').click();
  await anna.getByLabel('Days').selectOption({ label: 'Next week' });
  const times = anna.getByRole('group', { name: 'Best times' }).getByRole('checkbox');
  await expect(button(anna, 'Offer 3 times')).toBeEnabled();
  await times.nth(4).check();
  await times.nth(5).check();
  for (const index of [0, 1, 2]) await times.nth(index).uncheck();
  await button(anna, 'Offer 2 times').click();
  for (const guest of [dina, egor]) await expect(guest.getByText('There are new times to mark')).toBeVisible();
  await markTimes(dina, 'Dina', ['No', 'Yes']);
  await markTimes(egor, 'Egor', ['Yes', 'No']);
  await egor.reload();
  await markTimes(egor, 'Egor', ['Yes', 'If need be']);
  await expect(section(anna, 'Times on offer')).toContainText('If need be: Egor');
  await button(anna, /^Pick: /).click();
  await expect(anna.getByText('It stands once the linked people')).toBeVisible();
  await waitUntilSent(anna);

  await borissPhone.reopen(south.url);
  const boris = borissPhone.page;
  const day = (await anna.locator('.when').innerText()).split(',').slice(0, -1).join(',');
  await button(boris.getByRole('article').filter({ hasText: day }), 'Confirm').click();
  await expect(statusOf(boris)).toContainText('Waiting for the others');
  for (const person of [vera, gleb]) await approveNext(person);
  for (const page of [anna, boris]) await expect(statusOf(page)).toContainText('Confirmed');

  const dinner = await savedStart(anna);
  expect(dinner).toBeGreaterThan(Date.now());
  for (const page of [boris, dina, egor]) expect(await savedStart(page)).toBe(dinner);
  for (const person of [vera, gleb]) {
    await expect
      .poll(async () => (await meetingsOf(person)).map(({ status, slot }) => [status, Date.parse(slot[0] ?? '')]))
      .toEqual([['confirmed', dinner]]);
  }

  for (const [guest, name] of [
    [dina, 'Dina'],
    [egor, 'Egor'],
  ] as const) {
    await button(guest, 'Get an invite').click();
    await link(guest, 'Open the invite').click();
    await guest.getByLabel('Your name').fill(name);
    await button(guest, 'Ask to link').click();
    await goTo(anna, 'Today');
    await button(anna, 'Accept').click();
    await expect(link(guest, 'Find a time')).toBeVisible();
  }
});

test("the suggested result counts linked people's answers, about a time that is not the earliest", async ({
  stage,
}) => {
  const hub = await stage.hub();
  const [{ page: anna }, boris] = await Promise.all([
    stage.phone(hub.url),
    commandLinePerson(hub.url, 'Boris', '--zone', ZONE),
  ]);
  const time = (clock: string) => section(anna, 'Times on offer').getByRole('radio', { name: clock });
  const asksAgain = anna.getByText('If you pick this time, linked people are asked again.');
  async function offer(action: string, ...clocks: string[]): Promise<void> {
    const ticked = anna.getByRole('group', { name: 'Best times' }).getByRole('checkbox', { checked: true });
    await expect(ticked).toHaveCount(3);
    while ((await ticked.count()) > 0) await ticked.first().click();
    await button(anna, 'Pick an exact time').click();
    for (const clock of clocks) {
      await anna.getByLabel('Starts').fill(`${iso(inDays(3, 12)).slice(0, 10)}T${clock}`);
      await button(anna, 'Add this time').click();
    }
    await button(anna, action).click();
  }
  async function declineAsBoris(): Promise<void> {
    const pending = () => boris.run<{ id: string }[]>('pending');
    await expect.poll(pending).toHaveLength(1);
    await boris.run('decline', (await pending())[0]?.id ?? '');
  }
  await start(anna, 'Anna');
  await linkWithCommandLine(anna, boris);
  await goTo(anna, 'Today');
  await link(anna, 'A group or guests').click();
  await anna.getByRole('checkbox', { name: 'Boris' }).check();
  await anna.getByLabel('Several guests').check();
  await button(anna, 'Find times').click();
  await offer('Make a link with 2 times', '18:00', '10:00');
  const { page: dina } = await stage.phone(await copyGuestLink(anna));

  await test.step('a time that a needed person declined is not suggested', async () => {
    await markTimes(dina, 'Dina', ['No', 'Yes']);
    await expect(time('18:00')).toHaveAccessibleName(/Suits the most Yes: Dina$/);
    await declineAsBoris();
    await expect(time('18:00')).toHaveAccessibleName(/19:00 Yes: Dina No: Boris$/);
    await expect(time('10:00')).toBeChecked();
  });

  await test.step('among equals, the time that needs no second asking is suggested', async () => {
    await link(anna, 'Start a new round').click();
    await offer('Offer 2 times', '16:00', '12:00');
    await expect(dina.getByText('There are new times to mark')).toBeVisible();
    await markTimes(dina, 'Dina', ['Yes', 'If need be']);
    await expect(time('12:00')).toBeChecked();
    await expect(asksAgain).toBeVisible();
    await approveNext(boris);
    await expect(time('16:00')).toHaveAccessibleName(/Yes: Boris If need be: Dina$/);
    await expect(time('16:00')).toBeChecked();
    await expect(asksAgain).toBeHidden();
    await button(anna, /^Pick: /).click();
    await expect(statusOf(anna)).toContainText('Confirmed');
    expect(await savedStart(anna)).toBe(inDays(3, 16));
  });

  await test.step('a declined move stays declined, and is asked again if picked', async () => {
    await link(anna, 'Move for everyone').click();
    await offer('Offer 2 times', '08:00', '20:00');
    await expect(time('08:00')).toBeChecked();
    await declineAsBoris();
    await expect(time('08:00')).toHaveAccessibleName(/No: Boris$/);
    await expect(time('20:00')).toBeChecked();
    await time('08:00').check();
    await expect(asksAgain).toBeVisible();
  });

  await test.step('someone who accepted and then left cannot come', async () => {
    await link(anna, 'Move for everyone').click();
    await offer('Offer 2 times', '07:00', '21:00');
    await approveNext(boris);
    await expect(time('07:00')).toHaveAccessibleName(/Suits the most Yes: Boris$/);
    const meetings = await boris.run<{ id: string; status: string }[]>('meetings');
    await boris.run('cancel', meetings.find(({ status }) => status !== 'cancelled' && status !== 'declined')?.id ?? '');
    await expect(time('07:00')).toHaveAccessibleName(/08:00 No: Boris$/);
    await expect(time('21:00')).toBeChecked();
  });
});
