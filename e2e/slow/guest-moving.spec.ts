import { join } from 'node:path';
import { commandLinePerson, parley, scratchFolder } from '../../test/support/processes.ts';
import { inDays, iso } from '../support/calendars.ts';
import { expect, test } from '../support/fixtures.ts';
import { markTimes } from '../support/guests.ts';
import { button, heading } from '../support/steps.ts';

test('a guest follows the organiser to another hub, and an answer in an address is taken only on a tap', async ({
  stage,
}) => {
  const [north, south] = await stage.hubPair();
  const anna = await commandLinePerson(north.url, 'Anna');
  const made = await anna.run<{ id: string; link: string }>(
    'guest-link',
    'new',
    '--several',
    '--at',
    iso(inDays(2, 10)),
    '--minutes',
    '30',
  );
  const { page } = await stage.phone(`${made.link}&answer=1`);
  await markTimes(page, 'Dina', ['Yes']);

  const [file, profile, env] = [
    join(scratchFolder(), 'backup'),
    scratchFolder(),
    { PARLEY_PASSPHRASE: 'a test, not a secret' },
  ];
  await parley(['backup', file, '--profile', anna.profile], env);
  const moving = page.waitForEvent('framenavigated', { timeout: 120_000 });
  await parley(['restore', file, '--hub', south.url, '--yes', '--profile', profile], env);
  await moving;
  await expect(heading(page, 'Did you answer this before, as Dina?')).toBeVisible();
  const carrying = await page.evaluate(() => performance.getEntriesByType('navigation')[0]?.name ?? '');
  await button(page, 'Yes, that was me').click();
  await markTimes(page, 'Dina', ['No']);

  // Someone who is sent that address, and says that the answer is not theirs, gets one of their own.
  const { page: other } = await stage.phone(carrying);
  await button(other, 'No, I have not answered').click();
  await markTimes(other, 'Egor', ['If need be']);
  const { stdout } = await parley(['answers', made.id, '--json', '--profile', profile]);
  expect(JSON.parse(stdout).link.guests).toMatchObject([
    { name: 'Dina', marks: ['no'] },
    { name: 'Egor', marks: ['maybe'] },
  ]);
});
