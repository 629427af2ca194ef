import type { Page } from '@playwright/test';
import { findWords } from '../../src/app/find/words.ts';
import { groupWords } from '../../src/app/groups/words.ts';
import { guestWords } from '../../src/app/guest/words.ts';
import { linkWords } from '../../src/app/linking/words.ts';
import { meetingWords } from '../../src/app/meetings/words.ts';
import { shellWords } from '../../src/app/shell/words.ts';
import { todayWords } from '../../src/app/today/words.ts';
import { commandLinePerson } from '../../test/support/processes.ts';
import { inDays, iso, ZONE } from '../support/calendars.ts';
import { expect, test } from '../support/fixtures.ts';
import { inspector } from '../support/inspect.ts';
import { approveNext, button, link } from '../support/steps.ts';

// Made-up people, on the screens for groups and guests. The pictures are left in the test's output folder.
const CASTS = {
  en: {
    locale: 'en-GB',
    me: 'Anna',
    him: 'Boris',
    her: 'Vera Lind',
    guest: 'Dina',
    title: 'Dinner',
    place: 'Café Kranich',
  },
  ru: {
    locale: 'ru-RU',
    me: 'Анна',
    him: 'Борис',
    her: 'Вера Линд',
    guest: 'Дина',
    title: 'Ужин',
    place: 'Кафе «Журавль»',
  },
};

test.describe.configure({ mode: 'parallel' });

for (const language of ['en', 'ru'] as const) {
  test(`groups and guests in ${language}`, async ({ stage }, testInfo) => {
    const { locale, ...cast } = CASTS[language];
    const [shell, group, find, guest, meeting] = [
      shellWords[language],
      groupWords[language],
      findWords[language],
      guestWords[language],
      meetingWords[language],
    ];
    const inspect = inspector(testInfo);
    const hub = await stage.hub();
    const options = { locale, viewport: { width: 360, height: 740 } };
    const [{ page }, { page: visitor }, boris, vera] = await Promise.all([
      stage.phone(hub.url, options),
      stage.phone(`${hub.url}/g/abc#g1`, options),
      commandLinePerson(hub.url, cast.him, '--zone', ZONE, '--hours', '18:00-21:00'),
      commandLinePerson(hub.url, cast.her, '--zone', ZONE, '--hours', '09:00-12:00'),
    ]);
    async function see(name: string, text: string, on: Page = page): Promise<void> {
      await expect(on.getByText(text).first()).toBeVisible();
      await inspect(name, on);
    }
    async function openCopiedLink(): Promise<void> {
      await button(page, shell.copy).click();
      await button(page, shell.dismiss).click();
      await visitor.goto(await page.evaluate(() => navigator.clipboard.readText()));
    }
    await see('guest-cut-short', guest.cutShort[0] ?? '', visitor);
    await page.getByLabel(shell.yourName).fill(cast.me);
    await button(page, shell.start).click();
    await link(page, todayWords[language].guestsOnly).click();
    await page.getByLabel(group.modes.one[0] ?? '').check();
    await button(page, group.findTimes).click();
    await page.getByLabel(find.title).fill(cast.title);
    await page.getByLabel(find.place).fill(cast.place);
    await see('find-for-one-guest', group.chooseUpTo);
    await button(page, group.makeLink(3)).click();
    await see('link-for-one', group.shareOne);
    await button(page, group.showCode).click();
    await inspect('link-code', page);
    await button(page, shell.close).click();
    await openCopiedLink();
    await visitor.getByRole('radio').nth(1).check();
    await visitor.getByLabel(guest.yourName).fill(cast.guest);
    await see('guest-pick', guest.pickTime, visitor);
    await button(visitor, guest.book).click();
    await see('guest-booked', guest.booked, visitor);
    await see('picked', group.guestList);
    await button(visitor, guest.cancel).click();
    await button(visitor, guest.cancelYes).click();
    await see('guest-cancelled', guest.cancelled, visitor);

    for (const person of [boris, vera]) {
      await page.goto((await person.run<{ link: string }>('invite')).link);
      await button(page, linkWords[language].ask).click();
      await approveNext(person);
      await expect(link(page, find.findTime)).toBeVisible();
    }
    await link(page, shell.today).click();
    await link(page, todayWords[language].groupOrGuests).click();
    for (const name of [cast.him, cast.her]) await page.getByRole('checkbox', { name }).check();
    await page.getByLabel(group.need(cast.her)).selectOption('optional');
    await page.getByLabel(group.modes.several[0] ?? '').check();
    await see('who-comes', group.whoComes);
    await button(page, group.findTimes).click();
    await page.getByLabel(find.title).fill(cast.title);
    await page.getByLabel(group.showAnswers).check();
    await see('find-for-most', find.forMost);
    await button(page, group.makeLink(3)).click();
    await openCopiedLink();
    for (const [index, mark] of Object.values(guest.marks).entries()) {
      await visitor.getByRole('group').nth(index).getByLabel(mark, { exact: true }).check();
    }
    await visitor.getByLabel(guest.yourName).fill(cast.guest);
    await see('guest-marks', guest.isShared, visitor);
    await button(visitor, guest.send).click();
    await button(visitor, guest.askInvite).click();
    await see('guest-sent', guest.openInvite, visitor);
    await approveNext(boris);
    await see('answers', group.answered(1, 2));
    await button(page, group.setDeadline).click();
    await inspect('deadline', page);
    await button(page, shell.close).click();
    // Which time he was asked about depends on the hour of the run.
    await page.getByRole('radio', { name: cast.him }).check();
    await button(page, new RegExp(`^${group.pick('')}`)).click();
    await see('stands', group.moveAll);
    await see('guest-result', guest.settled, visitor);
    await button(page, group.withdraw).click();
    await button(page.getByRole('dialog'), group.withdraw).click();
    await see('guest-withdrawn', guest.problems['guest-link-withdrawn'][0] ?? '', visitor);

    await boris.run(
      'propose',
      cast.me,
      '--at',
      iso(inDays(9, 19)),
      '--minutes',
      '90',
      '--deadline',
      iso(inDays(8, 12)),
    );
    await link(page, shell.today).click();
    await see('asked-as-member', meeting.groupHint);
    await button(page, meeting.confirm).click();
    await see('waiting', meeting.waitingHint);
  });
}
