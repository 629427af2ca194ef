import { cpSync } from 'node:fs';
import { join } from 'node:path';
import type { Agent } from '../../src/agent/agent.ts';
import { parley, scratchFolder, startHubProcess, type HubProcess } from '../../test/support/processes.ts';
import { handlesFor, startShopProcess, writeShop } from '../../test/support/shops.ts';
import { inMs, type Row } from '../table.ts';
import { accountOf, configFile, type Account, type Kind } from './accounts.ts';
import { contactOn } from './contacts.ts';

export interface Options {
  only?: Kind;
  /** Where to leave a CPU profile of each job in the app. */
  profiles?: string;
  /** Prints each job's CPU time by thread, with nothing slowed. A busy machine hardly changes those figures. */
  cpu?: boolean;
}

/** A throwaway copy of an account, with its hub running. */
export interface Stage {
  account: Account;
  options: Options;
  hub: HubProcess;
  profile: string;
  boris: Agent;
  vera: Agent;
  /** Runs once the part is over, whatever its end. */
  atEnd(close: () => unknown): void;
}

export function copyOf(folder: string): string {
  const copy = scratchFolder();
  cpSync(folder, copy, { recursive: true });
  return copy;
}

export async function command<T>(profile: string | undefined, ...args: string[]): Promise<T> {
  const all = [...args, '--json', ...(profile ? ['--profile', profile] : [])];
  const { exitCode, stdout, stderr } = await parley(all, { PARLEY_PASSPHRASE: PASSPHRASE });
  if (exitCode !== 0) throw new Error(`parley ${args.join(' ')} exited with ${exitCode}: ${stderr}`);
  return JSON.parse(stdout) as T;
}

export const PASSPHRASE = 'rowan kettle orbit fifteen';

/** A shop that bargains over the item `oslo`, and signs by itself. */
export async function openShop(stage: Stage) {
  const terms = { price_rub: { maxDiscountPct: 30, weight: 2 }, delivery_days: { ideal: 14, limit: 3, weight: 1 } };
  const files = writeShop(stage.hub.url, 'sofas', { selling: { default: { terms } } });
  const shop = await startShopProcess(files);
  stage.atEnd(shop.stop);
  await command(shop.profile, 'deal', 'allowance', 'grant', '--per-deal', '100000', '--per-day', '1000000');
  return { handle: files.handle, url: shop.relay };
}

async function onStage<T>(kind: Kind, options: Options, work: (stage: Stage) => Promise<T>): Promise<T> {
  const account = await accountOf(kind);
  const args = ['--config', configFile({ directory: handlesFor('sofas') })];
  const hub = await startHubProcess({ port: account.port, data: copyOf(join(account.folder, 'hub')), args });
  const [boris, vera] = (await Promise.all(account.contacts.slice(-2).map(contactOn))) as [Agent, Agent];
  const closers: (() => unknown)[] = [hub.stop, boris.close, vera.close];
  try {
    const profile = copyOf(join(account.folder, 'profile'));
    return await work({ account, options, hub, profile, boris, vera, atEnd: (close) => void closers.push(close) });
  } finally {
    for (const close of closers.toReversed()) await close();
  }
}

export interface Figure {
  what: string;
  time: number;
  /** For a tap: until the first change is painted. The limit then applies to this. */
  seen?: number;
  limit?: number;
  beside?: string;
}

const spell = (figure?: Figure): string | undefined =>
  figure && (figure.seen === undefined ? inMs(figure.time) : `${Math.round(figure.seen)} → ${inMs(figure.time)}`);

/** Does the same work on each account, and pairs the figures by name. */
export async function onBothAccounts(options: Options, work: (stage: Stage) => Promise<Figure[]>) {
  const figures: Record<Kind, Figure[]> = { new: [], heavy: [] };
  for (const kind of options.only ? [options.only] : (['new', 'heavy'] as const)) {
    figures[kind] = await onStage(kind, options, work);
  }
  const byName = new Map([...figures.new, ...figures.heavy].map((figure) => [figure.what, figure]));
  const rows = [...byName.values()].map(({ what, limit, beside }): Row => {
    const pair = [figures.new, figures.heavy].map((all) => all.find((figure) => figure.what === what));
    const verdict = limit && {
      target: inMs(limit),
      isMet: pair.every((figure) => !figure || (figure.seen ?? figure.time) <= limit),
    };
    return { what, new: spell(pair[0]), heavy: spell(pair[1]), beside, ...verdict };
  });
  return { rows, figures };
}

export async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export async function timesOf(count: number, work: (turn: number) => Promise<number>): Promise<number[]> {
  const times: number[] = [];
  while (times.length < count) times.push(await work(times.length));
  return times;
}
