import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { startForeignAgent, type ForeignAgent, type ForeignSetup } from '../../test/support/foreign-agent.ts';
import { scratchFolder } from '../../test/support/processes.ts';
import { inUtc, onNovember, recordedExchange } from '../../test/support/recorded-exchange.ts';
import { expect, test } from '../support/fixtures.ts';
import {
  button,
  goTo,
  importCalendar,
  inviteLink,
  link,
  pasteInvite,
  start,
  suggestedTimes,
  waitUntilSent,
} from '../support/steps.ts';

const { query, answer, propose, confirm } = recordedExchange();
const MOSCOW = { timezoneId: 'Europe/Moscow' };
const running: ForeignAgent[] = [];

test.afterEach(() => Promise.all(running.splice(0).map((agent) => agent.stop())));

async function foreignAgent(setup?: ForeignSetup): Promise<ForeignAgent> {
  const agent = await startForeignAgent(setup);
  running.push(agent);
  return agent;
}

async function openInvite(page: Page, foreign: ForeignAgent): Promise<void> {
  await pasteInvite(page, await foreign.invite());
  await button(page, 'Open').click();
}

function calendarOf(busy: readonly (readonly string[])[]): string {
  const stamp = (time = '') => new Date(time).toISOString().replace(/[-:]|\.000/g, '');
  const events = busy.map(
    ([from, to]) => `BEGIN:VEVENT\nUID:${from}\nDTSTART:${stamp(from)}\nDTEND:${stamp(to)}\nEND:VEVENT\n`,
  );
  return `BEGIN:VCALENDAR\n${events.join('')}END:VCALENDAR\n`;
}

test('the app invites another operator’s agent, which plays the draft’s exchange', async ({ stage }) => {
  const foreign = await foreignAgent({ name: 'Борис' });
  const config = join(scratchFolder(), 'hub.json');
  await writeFile(config, JSON.stringify({ operator: { name: 'A made-up family', contact: 'hub@example.org' } }));
  const hub = await stage.hub({ args: ['--allow-host', foreign.host, '--config', config] });
  const phone = await stage.phone(hub.url, MOSCOW);
  await start(phone.page, 'Anna');
  await goTo(phone.page, 'Settings');
  await expect(phone.page.getByText('Who runs it: A made-up family')).toBeVisible();
  await foreign.join(await inviteLink(phone.page));
  const request = phone.page.getByRole('article', { name: 'Борис asks to link' });
  for (const words of [
    'Not end-to-end encrypted',
    'Signature checked',
    'Условный оператор',
    'It is an AI',
    'Data is kept in: Russia',
    'How far it may go',
    'Status not checked',
  ]) {
    await expect(request).toContainText(words);
  }
  await button(request, 'Accept').click();
  expect((await foreign.next('answer')).data).toMatchObject({ kind: 'tp.link.accept' });
  await importCalendar(phone.page, 'Work', calendarOf(answer.busy));
  await link(phone.page, 'Personal hours').click();
  const hours = phone.page.getByRole('region', { name: 'Personal hours' });
  await hours.getByLabel('From').selectOption('0');
  await hours.getByLabel('To').selectOption('1440');
  await expect.poll(async () => (await foreign.send(query)).data?.busy).toEqual(answer.busy.map(inUtc));
  await waitUntilSent(phone.page);
  await phone.close();

  expect((await foreign.send(query)).data).toMatchObject({ kind: answer.kind, busy: answer.busy.map(inUtc) });
  await foreign.propose(propose);
  await phone.reopen(hub.url);
  await expect(phone.page.getByRole('article', { name: 'Борис proposes' })).toContainText(propose.place);
  await button(phone.page, 'Confirm').click();
  expect((await foreign.next('answer')).data).toEqual({
    ...confirm,
    linkId: expect.any(String),
    slot: inUtc(confirm.slot),
  });
});

test('the app joins another operator’s agent, and plays the draft’s exchange', async ({ stage }) => {
  const foreign = await foreignAgent();
  const { page } = await stage.phone((await stage.hub({ args: ['--allow-host', foreign.host] })).url, MOSCOW);
  await start(page, 'Anna');
  await foreign.setBusy(answer.busy);
  await openInvite(page, foreign);
  await expect(page.getByText('Not end-to-end encrypted')).toBeVisible();
  await page.getByLabel('Their name').fill('Boris');
  await button(page, 'Ask to link').click();
  expect(await foreign.decide('tp.link.request')).toMatchObject({ displayName: 'Anna' });

  await link(page, 'Find a time').click();
  await page.getByLabel('Days').selectOption('Choose dates…');
  for (const field of ['First day', 'Last day'])
    await page.getByLabel(field).fill(onNovember(11, '12:00').slice(0, 10));
  await page.getByLabel('Time of day').selectOption('Morning');
  await expect.poll(() => suggestedTimes(page)).toEqual(['09:00–10:00']);
  await button(page, 'Pick an exact time').click();
  await page.getByLabel('Starts').fill(propose.slot[0].slice(0, 16));
  await page.getByLabel('Where').fill(propose.place);
  await button(page, /^Propose: .*15:00/).click();
  expect(await foreign.decide(propose.kind)).toEqual({
    ...propose,
    linkId: expect.any(String),
    slot: inUtc(propose.slot),
  });
  await expect(button(page, 'Add to calendar')).toBeVisible();

  await button(page, 'Cancel meeting').click();
  await button(page, 'Yes, cancel it').click();
  await expect(page.getByText('Tell them yourself')).toBeVisible();

  await foreign.stop();
  await link(page, 'Boris').click();
  await link(page, 'Find a time').click();
  await expect(page.getByText('Their agent cannot be reached')).toBeVisible();
});

test('a card that is only declared says so, and a failed signature or a revoked passport stops the link', async ({
  stage,
}) => {
  const [unsigned, broken, revoked] = await Promise.all([
    foreignAgent({ signature: 'none' }),
    foreignAgent({ signature: 'broken' }),
    foreignAgent({ passport: 'revoked' }),
  ]);
  const hub = await stage.hub({ args: [unsigned, broken, revoked].flatMap(({ host }) => ['--allow-host', host]) });
  const { page } = await stage.phone(hub.url);
  await start(page, 'Anna');
  await openInvite(page, unsigned);
  await expect(page.getByText('Only declared').last()).toBeVisible();
  await expect(button(page, 'Ask to link')).toBeVisible();
  for (const [foreign, why] of [
    [broken, 'does not match its operator’s key'],
    [revoked, 'passport is revoked'],
  ] as const) {
    await openInvite(page, foreign);
    await expect(page.getByRole('alert')).toContainText(why);
    await expect(button(page, 'Ask to link')).toHaveCount(0);
  }
});
