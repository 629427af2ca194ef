import { TEXT_LIMITS } from '../../src/protocol/text.ts';
import { HOUR } from '../../src/time/units.ts';
import { inDays } from '../support/calendars.ts';
import { expect, test } from '../support/fixtures.ts';
import { linkWithFriend } from '../support/friends.ts';
import { inspector } from '../support/inspect.ts';
import { button, goTo, link, start } from '../support/steps.ts';

const filling = (kind: keyof typeof TEXT_LIMITS, words: string): string => words.repeat(99).slice(0, TEXT_LIMITS[kind]);

// The other tours only draw long names. These are typed, so they also reach fields, initials and the other side.
test('the longest texts that can be typed', async ({ stage }, testInfo) => {
  const inspect = inspector(testInfo);
  const { page } = await stage.phone((await stage.hub()).url);
  const name = filling('name', 'Maximiliane-Wolfeschlegelsteinhausen ');
  const [title, place] = [filling('title', 'Quarterly planning, '), filling('place', 'https://maps.example/x')];
  await start(page, filling('name', 'Константинопольская'));
  await linkWithFriend(page, name, (friend, id) =>
    friend.propose(id, {
      slots: [[inDays(1, 15), inDays(1, 15) + HOUR]],
      title,
      place,
      note: filling('note', '👩‍🔬 א '),
    }),
  );
  await expect(button(page, 'Confirm')).toBeVisible();
  await inspect('person', page);
  await button(page, 'Confirm').tap();
  await expect(button(page, 'Add to calendar')).toBeVisible();
  await inspect('meeting', page);
  await button(page, 'Cancel meeting').tap();
  await inspect('cancel', page);
  await button(page, 'Close').tap();
  await goTo(page, 'Today');
  await expect(link(page, 'Find a time with')).toBeVisible();
  await inspect('today', page);
  await link(page, 'Find a time with').tap();
  await expect(button(page, /^Propose/)).toBeVisible();
  await inspect('find', page);
});
