import { execFile } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { inDays, iso } from '../../e2e/support/calendars.ts';
import { fileOnDisk, MB } from '../../e2e/support/files.ts';
import { MINUTE } from '../../src/time/units.ts';
import { scratchFolder } from '../../test/support/processes.ts';
import { inMs, median } from '../table.ts';
import { configFile } from './accounts.ts';
import { approveAll, contactOn, ownerFor } from './contacts.ts';
import { slotAt, tenYearCalendar } from './history.ts';
import { command, onBothAccounts, openShop, timed, timesOf, type Figure, type Options, type Stage } from './stage.ts';

const MANDATE = {
  terms: { price_rub: { ideal: 25_000, limit: 41_000, weight: 3 }, delivery_days: { ideal: 2, limit: 12, weight: 1 } },
};

const at = (time: number): string[] => ['--at', iso(time), '--minutes', '30'];

async function everyCommand(stage: Stage): Promise<Figure[]> {
  const { hub, profile, boris, vera } = stage;
  const { handle } = await openShop(stage);
  const bare = median(await timesOf(5, () => timed(() => promisify(execFile)(process.execPath, ['-e', '0']))));
  const figures: Figure[] = [];
  const inScratch = (name: string) => join(scratchFolder(), name);
  const next = async () => (await command<{ id: string }[]>(profile, 'pending'))[0]?.id ?? '';

  async function time<T = { id: string }>(what: string, args: string[], folder: string | null = profile): Promise<T> {
    let result: unknown;
    const taken = await timed(async () => (result = await command(folder ?? undefined, ...args)));
    figures.push({ what, time: taken, beside: `bare node ${inMs(bare)}` });
    return result as T;
  }

  const { link } = await time<{ link: string }>('invite', ['invite']);
  const gleb = await contactOn({});
  await gleb.createIdentity({ name: 'Gleb', zone: 'UTC', hubUrl: hub.url });
  await gleb.join(link).then(gleb.sync).then(gleb.close);
  await time('approve a link', ['approve', await next()]);
  await time('people', ['people']);
  await time('scopes', ['scopes', 'Gleb', 'meeting']);
  await time('calendar add, ten years', ['calendar', 'add', await fileOnDisk('ten.ics', tenYearCalendar())]);
  await time('find', ['find', 'Boris', '--from', iso(inDays(1, 0)), '--to', iso(inDays(8, 0)), '--minutes', '60']);
  await time('propose', ['propose', 'Boris', ...at(inDays(3, 19))]);
  await approveAll(boris);
  await boris.propose(await ownerFor(boris), { slots: [slotAt(4, 19)] }).then(boris.sync);
  await time('approve a meeting', ['approve', await next()]);
  await time('meetings', ['meetings']);
  await time('propose to a group', ['propose', 'Boris', 'Vera', ...at(inDays(5, 19))]);
  await time('guest-link new', ['guest-link', 'new', ...at(inDays(6, 19))]);
  const soon = await command<{ id: string }>(
    profile,
    'propose',
    'Vera',
    ...at(Date.now() + 30 * MINUTE),
    '--despite-conflict',
  );
  await approveAll(vera);
  await command(profile, 'sync');
  await time('arrived', ['arrived', soon.id]);
  await time('send, 10 MB', ['send', 'Boris', await fileOnDisk('noise.bin', randomBytes(10 * MB))]);
  await time('log', ['log']);
  await time('search', ['search', 'oslo', '--hub', hub.url], null);
  await time('offer', ['offer', handle, 'oslo']);
  const deal = await time('deal start, to agreed terms', ['deal', 'start', configFile(MANDATE), `${handle}/oslo`]);
  await time('approve a deal', ['approve', await next()]);
  await command(profile, 'deal', 'show', deal.id, '--wait', '30');
  const [contract, backup] = [inScratch('contract.json'), inScratch('backup.age')];
  await command(profile, 'deal', 'contract', deal.id, contract);
  await time('verify', ['verify', contract], null);
  await time('backup', ['backup', backup]);
  await time('restore', ['restore', backup, '--hub', hub.url, '--yes'], inScratch('restored'));
  return figures;
}

export const measure = async (options: Options) => (await onBothAccounts(options, everyCommand)).rows;
