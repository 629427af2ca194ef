import { strictEqual } from 'node:assert';
import type { Page } from '@playwright/test';
import { dailyCalendar } from '../../e2e/support/calendars.ts';
import { leaveApp } from '../../e2e/support/device.ts';
import { goTo, waitUntilSent } from '../../e2e/support/steps.ts';
import type { Agent } from '../../src/agent/agent.ts';
import { MINUTE } from '../../src/time/units.ts';
import { inMs } from '../table.ts';
import { bareCrypto } from './bare-crypto.ts';
import { contactOn, inBatches, ownerFor } from './contacts.ts';
import { slotAt } from './history.ts';
import { installedPhone } from './install.ts';
import { sessionsOf, slowDown } from './slowing.ts';
import { onBothAccounts, type Figure, type Options, type Stage } from './stage.ts';
import { addWatchers } from './watching.ts';

const WAITING = 200;

declare global {
  /** When the hub has answered `count` items' worth of requests of this kind, from now on. */
  function answered(op: 'hello' | 'publish' | 'ack', count: number): Promise<number>;
  var outcome: Promise<number>;
}

/** Runs in the page. */
function watchSocket(): void {
  const onSend = new Map<string, (socket: WebSocket, text: string) => void>();
  globalThis.WebSocket = class extends WebSocket {
    override send(text: string): void {
      for (const listener of onSend.values()) listener(this, text);
      super.send(text);
    }
  };
  globalThis.answered = (op, count) =>
    new Promise((done) => {
      onSend.set(op, (socket, text) => {
        const id = new RegExp(`^{"id":(\\d+),"op":"${op}"`).exec(text)?.[1];
        if (!id) return;
        count -= op === 'ack' ? text.split(',').length - 2 : 1;
        if (count > 0) return;
        onSend.delete(op);
        const isAnswer = (data: unknown) => String(data).startsWith(`{"id":${id},"result"`);
        socket.addEventListener('message', ({ data }) => isAnswer(data) && done(performance.now()));
      });
    });
}

/** Of every four people, one proposes a meeting, one changes what Anna may do, and two read her busy times. */
async function writeToAnna(contact: Agent, index: number): Promise<void> {
  const anna = await ownerFor(contact);
  if (index % 4 === 0) await contact.propose(anna, { slots: [slotAt(3 + index / 4, 19)], title: 'Dinner' });
  else if (index % 4 === 1) await contact.setScopes(anna, ['availability', 'meeting']);
  else await contact.askForSheets([anna]);
  await contact.sync().then(contact.close);
}

/** Whether this contact is told that Anna has no time at 20:00. */
async function seesChange(contact: Agent): Promise<boolean> {
  const people = [await ownerFor(contact)];
  await contact.askForSheets(people).then(contact.sync);
  const [start] = slotAt(3, 20);
  return (await contact.findTimes({ people, range: [start, start + 30 * MINUTE], minutes: 30 })).slots.length === 0;
}

const outcomeOn = (page: Page): Promise<number> => page.evaluate(() => outcome);

async function bulkWork(stage: Stage): Promise<Figure[]> {
  const { contacts } = stage.account;
  const phone = await installedPhone(stage);
  const { page, context } = phone;
  await Promise.all([addWatchers(context), context.addInitScript(watchSocket)]);
  strictEqual(await seesChange(stage.boris), false);
  await page.reload();
  await goTo(page, 'Calendar');
  await waitUntilSent(page);
  const run = await slowDown(await sessionsOf(phone), stage);
  async function bare(job: 'seal' | 'open', count: number): Promise<string> {
    const { result, extra } = await run(`bare ${job}`, () => page.evaluate(bareCrypto, { job, count }));
    return `its cryptography alone ${inMs(result + extra)}`;
  }

  await page.getByRole('link', { name: 'Add a calendar' }).click();
  const field = page.getByLabel('Choose a file');
  await field.evaluate((input, count) => {
    const chosen = new Promise<number>((done) => input.addEventListener('change', () => done(performance.now())));
    globalThis.outcome = Promise.all([chosen, answered('publish', count)]).then(([start, end]) => end - start);
  }, contacts.length);
  await page.waitForTimeout(500).then(() => page.evaluate(() => longestTask()));
  const buffer = Buffer.from(dailyCalendar('Evenings', ['2000', '2030']));
  const change = await run('calendar change', () =>
    field.setInputFiles({ name: 'evenings.ics', mimeType: 'text/calendar', buffer }).then(() => outcomeOn(page)),
  );
  const longest = await page.evaluate(() => longestTask());
  strictEqual(await seesChange(stage.boris), true);
  const figures: Figure[] = [
    {
      what: 'a new calendar reaching every link',
      time: change.result + change.extra,
      limit: 5000,
      beside: await bare('seal', contacts.length),
    },
    { what: 'its longest main-thread task', time: longest, limit: 100, beside: '0 is under 50 ms' },
  ];
  if (contacts.length < WAITING) return figures;

  await leaveApp(page);
  const writers = contacts
    .slice(0, WAITING)
    .map((entries, index) => async () => writeToAnna(await contactOn(entries), index));
  await inBatches(writers, (batch) => Promise.all(batch.map((write) => write())));
  const { result, extra } = await run('catching up', async () => {
    await context.addInitScript((count) => {
      const shown = watchFor({ selector: '.badge', text: `^${count / 4}$` });
      const all = Promise.all([answered('hello', 1), shown, answered('ack', count)]);
      globalThis.outcome = all.then(([start, { shownAt }, end]) => Math.max(shownAt, end) - start);
    }, WAITING);
    await page.goto(stage.hub.url, { waitUntil: 'commit' });
    return outcomeOn(page);
  });
  await waitUntilSent(page);
  const beside = await bare('open', WAITING);
  return [...figures, { what: `catching up on ${WAITING} messages`, time: result + extra, limit: 2000, beside }];
}

export const measure = async (options: Options) => (await onBothAccounts(options, bulkWork)).rows;
