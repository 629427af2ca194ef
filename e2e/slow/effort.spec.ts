import type { Page } from '@playwright/test';
import { expect, test } from '../support/fixtures.ts';
import { button, goTo, heading, link } from '../support/steps.ts';

/** Does a job by touch, and fails unless it takes exactly `count` taps, as the page itself counts them. */
async function inTaps(count: number, page: Page, job: () => Promise<void>): Promise<void> {
  const taps = await page.evaluateHandle(() => {
    const counter = { count: 0 };
    addEventListener('pointerup', () => counter.count++, { capture: true });
    return counter;
  });
  await job();
  expect(await taps.jsonValue()).toEqual({ count });
}

// From a notification, `notifications.spec.ts` confirms with one tap after the notification's own.
test('each everyday job takes its few taps', async ({ stage }) => {
  const hub = await stage.hub();
  const options = { viewport: { width: 360, height: 740 } };
  const [{ page: anna }, his] = await Promise.all([stage.phone(hub.url, options), stage.phone(hub.url, options)]);
  const boris = his.page;

  for (const [name, page] of Object.entries({ Anna: anna, Boris: boris })) {
    await inTaps(1, page, async () => {
      await page.getByLabel('Your name').fill(name);
      await button(page, 'Start').tap();
      await expect(heading(page, 'Today')).toBeVisible();
    });
  }

  await inTaps(2, anna, async () => {
    await button(anna, 'Invite').tap();
    await his.pointCameraAt(anna.getByRole('img', { name: 'Invite QR code' }));
    await inTaps(2, boris, async () => {
      await link(boris, 'Scan').tap();
      await button(boris, 'Ask to link').tap();
    });
    await button(anna, 'Accept').tap();
    for (const page of [anna, boris]) await expect(link(page, 'Find a time')).toBeVisible();
  });

  await goTo(anna, 'Today');
  await inTaps(2, anna, async () => {
    await anna.getByRole('textbox').fill('Find an hour with Boris next week');
    await anna.locator('[type=submit]').tap();
    await button(anna, /^Propose/).tap();
    await expect(anna.getByText('Waiting for an answer')).toBeVisible();
  });
  await goTo(boris, 'Today');
  await inTaps(1, boris, async () => {
    await button(boris, 'Confirm').tap();
    await expect(button(anna, 'Add to calendar')).toBeVisible();
  });

  await goTo(anna, 'Today');
  await inTaps(2, anna, async () => {
    await link(anna, 'Find a time with Boris').tap();
    await button(anna, /^Propose/).tap();
    await expect(anna.getByText('Waiting for an answer')).toBeVisible();
  });

  await link(anna, 'Boris').tap();
  await inTaps(2, anna, async () => {
    await button(anna, 'Remove Boris').tap();
    await button(anna, 'Remove').tap();
    await expect(anna.getByText('You ended this link')).toBeVisible();
  });
});
