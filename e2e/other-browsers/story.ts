import { randomBytes } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { scratchFolder } from '../../test/support/processes.ts';
import { ANNAS_CALENDAR, BORISS_CALENDAR } from '../support/calendars.ts';
import { expect, test } from '../support/fixtures.ts';
import { countUnsent } from '../support/unsent.ts';
import { launchFirefox } from './firefox.ts';
import { control, createUser, type User } from './user.ts';
import { launchWebKit } from './webkit.ts';

const DIGITS = '//output[@aria-label="Six digits"]';
const BEST_TIMES = '//*[@aria-label="Best times"]';

async function fileWith(name: string, contents: string | Buffer): Promise<string> {
  const path = join(scratchFolder(), name);
  await writeFile(path, contents);
  return path;
}

async function openPerson(user: User, other: User): Promise<void> {
  await user.goTo('People');
  await user.tap(control(other.name, '//*[@class="screen"][.//h1="People"]'));
  await user.sees(`Remove ${other.name}`);
}

async function linkByPhoto(anna: User, boris: User): Promise<void> {
  await anna.tap(control('Invite'));
  await anna.sees('Let them scan this');
  const photo = await anna.look('2-invite');
  await boris.tap(control('Scan'));
  await boris.sees('Scan an invite');
  await boris.look('2-scan');
  await boris.choose('Use a photo', photo);
  await boris.sees('Anna invites you');
  await boris.look('3-join');
  await boris.tap(control('Ask to link'));
  await anna.sees('Boris asks to link');
  const digits = await anna.text(DIGITS);
  expect(digits).toMatch(/^\d{3} \d{3}$/);
  await expect.poll(() => boris.text(DIGITS)).toBe(digits);
  await anna.look('3-digits');
  await anna.tap(control('Accept'));
  for (const user of [anna, boris]) await user.sees('Find a time');
}

async function importCalendar(user: User, name: string, contents: string): Promise<void> {
  await user.goTo('Calendar');
  await user.tap(control('Add a calendar'));
  await user.choose('Choose a file', await fileWith(`${name}.ics`, contents));
  await user.sees(new RegExp(`My calendars.*${name}`, 's'));
  await user.look('4-calendar');
}

async function findAndPropose(anna: User): Promise<void> {
  await anna.goTo('Today');
  await anna.tap(control('Find a time with Boris'));
  await expect.poll(async () => (await anna.text(BEST_TIMES)).match(/15:00\s*–\s*16:00/g)?.length).toBe(3);
  await anna.look('5-find');
  await anna.tap(`(${BEST_TIMES}//label)[last()]`);
  await anna.fill('Where', 'Kranich; upstairs');
  await anna.tap('//button[starts-with(normalize-space(), "Propose:")]');
  await anna.sees('Waiting for an answer · At the hub');
}

/** Resolves to the saved event's start. */
async function saveMeeting(user: User, other: User): Promise<string | undefined> {
  await user.tap(control('Add to calendar'));
  const ics = String(await user.saved('.ics', (contents) => contents.includes('END:VCALENDAR')));
  expect(ics).toContain(`SUMMARY:Meeting with ${other.name}\r\n`);
  expect(ics).toContain('LOCATION:Kranich\\; upstairs\r\n');
  return /^DTSTART:(.*)\r$/m.exec(ics)?.[1];
}

async function sendFile(anna: User, boris: User, canKeepFiles: boolean): Promise<void> {
  const bytes = randomBytes(200_000);
  await openPerson(anna, boris);
  await anna.choose('Send a file', await fileWith('score.bin', bytes));
  if (!canKeepFiles) {
    await anna.sees(/score\.bin.*Not sent.*This device cannot do that/);
    return;
  }
  await boris.goTo('Today');
  await boris.tap(control('Accept'));
  await boris.tap(control('Save'));
  await boris.saved('score.bin', (contents) => contents.equals(bytes));
  await boris.look('8-file');
}

async function moveByBackup(old: User, next: User, hub: string): Promise<void> {
  const passphrase = 'rowan kettle orbit fifteen';
  await old.goTo('Settings');
  await old.tap(control('Backup and moving'));
  for (const label of ['Passphrase', 'The passphrase again']) await old.fill(label, passphrase);
  await old.tap(control('Make a backup'));
  await old.sees('The backup is saved');
  const backup = await old.saved('.age', (contents) => contents.length > 0);
  await next.open(hub);
  await next.tap(control('Restore a backup'));
  await next.choose('Choose the backup file', await fileWith('parley.age', backup));
  await next.fill('Passphrase', passphrase);
  await next.tap(control('Open'));
  await next.tap(control('Restore'));
  await next.sees(/Coming up.*Boris.*Kranich; upstairs/s);
  await old.sees('Parley has moved');
  await old.close();
}

async function playStory(anna: User, boris: User, annaAgain: User, hub: string, canKeepFiles: boolean): Promise<void> {
  await test.step('both start', async () => {
    for (const user of [anna, boris]) {
      await user.open(hub);
      await user.fill('Your name', user.name);
      await user.look('1-welcome');
      await user.tap(control('Start'));
      await user.sees('Link with someone');
    }
    console.log(anna.version());
  });

  await test.step('they link by a photo of the code, and compare six digits', () => linkByPhoto(anna, boris));

  await test.step('each imports a calendar, and Boris closes his browser', async () => {
    await importCalendar(anna, 'Studio', ANNAS_CALENDAR);
    await importCalendar(boris, 'Clinic', BORISS_CALENDAR);
    await boris.waitFor(`(${String(countUnsent)})().then((count) => count === 0)`, 'the hub has everything');
    await boris.close();
  });

  await test.step('Anna finds a time and proposes it', () => findAndPropose(anna));

  await test.step('Boris confirms after reopening, and both save the meeting', async () => {
    await boris.open(hub);
    await boris.sees(/Anna proposes a meeting.*15:00\s*–\s*16:00.*Kranich; upstairs/s);
    await boris.look('6-proposal');
    await boris.tap(control('Confirm'));
    const start = await saveMeeting(boris, anna);
    expect(start).toMatch(/T1[34]0000Z$/);
    expect(await saveMeeting(anna, boris)).toBe(start);
    await anna.look('7-meeting');
  });

  await test.step('Anna sends a file, or is told that she cannot', () => sendFile(anna, boris, canKeepFiles));

  await test.step('Anna moves to another browser', () => moveByBackup(anna, annaAgain, hub));

  await test.step('Boris removes Anna', async () => {
    await openPerson(annaAgain, boris);
    await openPerson(boris, anna);
    await boris.look('9-person');
    await boris.tap(control('Remove Anna'));
    await boris.sees(/cancelled for you both.*15:00/s);
    await boris.look('9-remove');
    await boris.tap(control('Remove', '//dialog'));
    await boris.sees('You ended this link');
    await annaAgain.sees('Boris ended this link');
  });
}

const BROWSERS = [
  { browser: 'Firefox', launch: launchFirefox, canKeepFiles: true },
  // Unlike Safari, it has no origin private file system that can be written to.
  { browser: 'WebKitGTK', launch: launchWebKit, canKeepFiles: false },
];

for (const { browser, launch, canKeepFiles } of BROWSERS) {
  test(`the main story in ${browser}`, async ({ stage }) => {
    const hub = await stage.hub();
    const users = [createUser('Anna', launch), createUser('Boris', launch), createUser('Anna', launch)] as const;
    try {
      await playStory(...users, hub.url, canKeepFiles);
    } finally {
      await Promise.allSettled(users.map((user) => user.screenshot('last').finally(() => user.close())));
    }
  });
}
