import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { activityWords } from '../../src/app/activity/words.ts';
import { backupWords } from '../../src/app/backup/words.ts';
import { fileWords } from '../../src/app/files/words.ts';
import { linkWords } from '../../src/app/linking/words.ts';
import { operatorWords } from '../../src/app/operators/words.ts';
import { shellWords } from '../../src/app/shell/words.ts';
import { startForeignAgent } from '../../test/support/foreign-agent.ts';
import { commandLinePerson, scratchFolder } from '../../test/support/processes.ts';
import { inDays, iso } from '../support/calendars.ts';
import { sendByCommand } from '../support/files.ts';
import { expect, test } from '../support/fixtures.ts';
import { inspector } from '../support/inspect.ts';
import { approveNext, button, link } from '../support/steps.ts';

const CASTS = {
  en: { locale: 'en-GB', me: 'Anna', him: 'Boris', her: 'Vera Lind', hub: 'The made-up Choir', title: 'Lunch' },
  ru: { locale: 'ru-RU', me: 'Анна', him: 'Борис', her: 'Вера Линд', hub: 'Выдуманный хор', title: 'Обед' },
};
const PASSPHRASE = 'rowan kettle orbit';

test.describe.configure({ mode: 'parallel' });

for (const language of ['en', 'ru'] as const) {
  test(`other operators, settings, the log and backups in ${language}`, async ({ stage }, testInfo) => {
    const { locale, ...cast } = CASTS[language];
    const [shell, linking, backup] = [shellWords[language], linkWords[language], backupWords[language]];
    const [operators, activity] = [operatorWords[language], activityWords[language]];
    const inspect = inspector(testInfo);
    const foreign = await startForeignAgent({ name: cast.her });
    const config = join(scratchFolder(), 'hub.json');
    writeFileSync(config, JSON.stringify({ operator: { name: cast.hub, contact: 'hub@example.org' } }));
    const hub = await stage.hub({ args: ['--allow-host', foreign.host, '--config', config] });
    const [{ page }, boris] = await Promise.all([
      stage.phone(hub.url, { locale }),
      commandLinePerson(hub.url, cast.him),
    ]);
    const tab = (name: string, on = page) => link(on.getByRole('navigation'), name).click();
    async function see(name: string, text: string, on = page): Promise<void> {
      await expect(on.getByText(text).first()).toBeVisible({ timeout: 60_000 });
      await inspect(name, on);
    }
    await page.getByLabel(shell.yourName).fill(cast.me);
    await button(page, shell.start).click();

    try {
      await button(page, linking.invite).click();
      await button(page, shell.copy).click();
      await button(page, shell.dismiss).click();
      await foreign.join(await page.evaluate(() => navigator.clipboard.readText()));
      await see('operator-asks', operators.isAi);
      await button(page, linking.accept).click();
      await foreign.next('answer');
    } finally {
      await foreign.stop();
    }
    await page.goto((await boris.run<{ link: string }>('invite')).link);
    await button(page, linking.ask).click();
    await approveNext(boris);
    await sendByCommand(boris, cast.me, 'Choir.pdf', 'Bring the music');
    await button(page, fileWords[language].accept).click();
    await button(page, fileWords[language].delete).click();
    await see('file-delete', fileWords[language].deleteHint);
    await page.goto(`${hub.url}/files`);
    await see('files', fileWords[language].state.in.received);
    await boris.run('propose', cast.me, '--at', iso(inDays(2, 15)), '--minutes', '60', '--title', cast.title);

    await tab(shell.settings);
    await see('settings', operators.myHub(cast.hub));
    await link(page, activity.title).click();
    await see('activity', cast.title);
    await tab(shell.settings);
    await button(page, backup.erase).click();
    await see('erase', backup.eraseWhat);
    await button(page, shell.close).click();
    await link(page, backup.backup).click();
    await page.getByLabel(backup.passphrase, { exact: true }).fill(PASSPHRASE);
    await button(page, backup.make).click();
    await see('backup', backup.differ);
    await page.getByLabel(backup.again).fill(PASSPHRASE);
    const [download] = await Promise.all([
      page.waitForEvent('download', { timeout: 60_000 }),
      button(page, backup.make).click(),
    ]);
    await see('backup-saved', backup.saveAgain);

    const { page: next } = await stage.phone(hub.url, { locale });
    await link(next, shell.restore).click();
    await see('restore', backup.chooseFile, next);
    await next.getByLabel(backup.chooseFile).setInputFiles(await download.path());
    await next.getByLabel(backup.passphrase).fill(PASSPHRASE);
    await button(next, backup.open).click();
    await see('restore-review', backup.reviewWhy, next);
    await button(next, backup.restoreNow).click();
    await see('moved', backup.movedWhy);
    await tab(shell.people, next);
    await link(next, new RegExp(`^${cast.him}$`)).click();
    await see('catching-up', backup.copyNotice, next);
  });
}
