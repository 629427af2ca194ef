// npm run bench -- find
// Times "Find a time" from the tap to the painted slots, with the CPU slowed four times and the other phone off.
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Locator } from '@playwright/test';
import { dailyCalendar, ZONE } from '../e2e/support/calendars.ts';
import { expect, test } from '../e2e/support/fixtures.ts';
import { linkWithFriend } from '../e2e/support/friends.ts';
import { button, importCalendar, link, linkWithCommandLine, start, waitUntilSent } from '../e2e/support/steps.ts';
import { MAX_MEMBERS } from '../src/agent/groups/group.ts';
import { commandLinePerson, scratchFolder } from '../test/support/processes.ts';

const TARGET_MS = 300;
const GROUP_TARGET_MS = 1000;
const PEOPLE = ['Boris', 'Vera', 'Gleb', 'Dina', 'Egor'];

const tapToSlots = (target: Locator): Promise<number> =>
  target.evaluate(
    (chip: HTMLElement) =>
      new Promise<number>((done) => {
        const tappedAt = performance.now();
        const observer = new MutationObserver(() => {
          if (!document.querySelector('[name=slot]')) return;
          observer.disconnect();
          requestAnimationFrame(() => setTimeout(() => done(performance.now() - tappedAt)));
        });
        observer.observe(document.body, { childList: true, subtree: true });
        chip.click();
      }),
  );

function report(occasion: string, times: number[], target: number): void {
  const median = times.toSorted((a, b) => a - b)[Math.floor(times.length / 2)];
  console.log(`${occasion}: median ${median} ms (${times.join(', ')}); the target is ${target}`);
  expect.soft(median).toBeLessThanOrEqual(target);
}

test('slots appear soon after the tap', async ({ stage }) => {
  const hub = await stage.hub();
  const { page, context } = await stage.phone(hub.url);
  const file = join(scratchFolder(), 'theirs.ics');
  await writeFile(
    file,
    dailyCalendar('Theirs', ['0930', '1030'], ['1100', '1200'], ['1330', '1400'], ['1700', '1800']),
  );
  await start(page, 'Anna');
  await importCalendar(
    page,
    'Mine',
    dailyCalendar('Mine', ['0900', '1000'], ['1200', '1300'], ['1430', '1500'], ['1900', '2000']),
  );
  for (const name of PEOPLE) {
    const person = await commandLinePerson(hub.url, name, '--zone', ZONE);
    await linkWithCommandLine(page, person);
    await person.run('calendar', 'add', file);
  }
  await waitUntilSent(page);
  await (await context.newCDPSession(page)).send('Emulation.setCPUThrottlingRate', { rate: 4 });

  for (const occasion of ['first time with each person', 'asked before']) {
    const times: number[] = [];
    for (const name of PEOPLE) {
      // A fresh start each time, and the second that a person takes to look at the screen.
      await page.goto(hub.url);
      await page.getByRole('link', { name: `Find a time with ${name}` }).waitFor();
      await page.waitForTimeout(1000);
      times.push(Math.round(await tapToSlots(link(page, `Find a time with ${name}`))));
      await waitUntilSent(page);
    }
    report(occasion, times, TARGET_MS);
  }
});

/** Runs in the page. */
async function forgetSheets(): Promise<void> {
  const opening = indexedDB.open('parley');
  await new Promise((done) => opening.addEventListener('success', done));
  const transaction = opening.result.transaction('entries', 'readwrite');
  transaction.objectStore('entries').delete(IDBKeyRange.bound('peer-sheet/', 'peer-sheet/~'));
  await new Promise((done) => transaction.addEventListener('complete', done));
  opening.result.close();
}

test('slots for twenty people appear within a second', async ({ stage }) => {
  const hub = await stage.hub();
  const { page, context } = await stage.phone(hub.url);
  await start(page, 'Anna');
  await importCalendar(
    page,
    'Mine',
    dailyCalendar('Mine', ['0900', '1000'], ['1200', '1300'], ['1430', '1500'], ['1900', '2000']),
  );
  for (let index = 0; index < MAX_MEMBERS; index++) {
    // Four events a day each, at hours that leave no time common to all, which is the longer search.
    const hours = [0, 3, 6, 9].map((offset) => 9 + ((index + offset) % 12));
    const events = hours.map((hour): [string, string] => [`${hour}00`.padStart(4, '0'), `${hour}45`.padStart(4, '0')]);
    const calendar = Buffer.from(dailyCalendar('Theirs', ...events));
    await linkWithFriend(page, `Friend ${index}`, async (friend) =>
      friend.saveCalendar(await friend.draftCalendar(calendar, { kind: 'file', name: 'Theirs' })),
    );
  }
  await waitUntilSent(page);
  await (await context.newCDPSession(page)).send('Emulation.setCPUThrottlingRate', { rate: 4 });

  for (const occasion of ['twenty, with no sheet on the device', 'twenty, asked before']) {
    const times: number[] = [];
    for (let run = 0; run < 5; run++) {
      if (occasion.includes('no sheet')) await page.evaluate(forgetSheets);
      await page.goto(hub.url);
      await link(page, 'A group or guests').click();
      // Choosing people asks for nothing, so every sheet is fetched and opened within the time measured.
      await button(page, 'Choose all').click();
      await page.waitForTimeout(1000);
      times.push(Math.round(await tapToSlots(button(page, 'Find times'))));
      await expect(page.getByText('These times suit the most')).toBeVisible();
      await expect(page.getByText('These times leave out')).toBeHidden();
      await waitUntilSent(page);
    }
    report(occasion, times, GROUP_TARGET_MS);
  }
});
