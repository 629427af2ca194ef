import { readdirSync, readFileSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { CDPSession } from '@playwright/test';
import type { Phone } from '../../e2e/support/phone.ts';
import { inMs } from '../table.ts';
import type { Stage } from './stage.ts';

const SLOWDOWN = 4;
/** Chromium slows only a page's main thread. These are the other threads that do the app's work, as Linux names them. */
const UNSLOWED = /^(DedicatedWorker|ServiceWorker|WebCrypto)/;
const MAIN = 'main';

/** Notes the CPU time so far of each of them, and of the main thread, in ms. */
function sample(pid: number, times: Map<string, number>): void {
  try {
    for (const thread of readdirSync(`/proc/${pid}/task`)) {
      const read = (name: string) => readFileSync(`/proc/${pid}/task/${thread}/${name}`, 'utf8');
      const name = thread === String(pid) ? MAIN : UNSLOWED.exec(read('comm'))?.[0];
      if (name) times.set(`${name} ${thread}`, parseInt(read('schedstat')) / 1e6);
    }
  } catch {
    // It has ended, and its last sample stands.
  }
}

export interface Slowed<T> {
  result: T;
  /** What to add for the threads that Chromium did not slow. */
  extra: number;
}

/** The developer tools' sessions with a tab and with its browser. */
export type Sessions = Record<'tab' | 'browser', Pick<CDPSession, 'send'>>;

export const sessionsOf = async ({ context, page }: Phone): Promise<Sessions> => ({
  tab: await context.newCDPSession(page),
  browser: await context.browser()!.newBrowserCDPSession(),
});

/** Slows the tab's page, and returns the function that runs a job on it. */
export async function slowDown({ tab, browser }: Sessions, { options, account }: Stage) {
  await tab.send('Emulation.setCPUThrottlingRate', { rate: options.cpu ? 1 : SLOWDOWN });
  const renderers = async () =>
    (await browser.send('SystemInfo.getProcessInfo')).processInfo.filter(({ type }) => type === 'renderer');

  return async <T>(name: string, job: () => Promise<T>): Promise<Slowed<T>> => {
    const [before, after] = [new Map<string, number>(), new Map<string, number>()];
    const known = await renderers();
    for (const { id } of known) sample(id, before);
    if (options.profiles) await tab.send('Profiler.enable').then(() => tab.send('Profiler.start'));
    // A worker's time is gone from /proc once it ends.
    const sampling = setInterval(() => known.forEach(({ id }) => sample(id, after)), 40);
    const result = await job().finally(() => clearInterval(sampling));
    for (const { id } of await renderers()) sample(id, after);
    if (options.profiles) {
      await mkdir(options.profiles, { recursive: true });
      const file = join(options.profiles, `${account.kind}-${name.replace(/\W+/g, '-')}.cpuprofile`);
      await writeFile(file, JSON.stringify((await tab.send('Profiler.stop')).profile));
    }
    const spent = new Map<string, number>();
    for (const [thread, time] of after) {
      const [kind = ''] = thread.split(' ');
      spent.set(kind, (spent.get(kind) ?? 0) + time - (before.get(thread) ?? 0));
    }
    const used = [...spent].filter(([, time]) => time >= 1).map(([kind, time]) => `${kind} ${inMs(time)}`);
    if (options.cpu) console.error(`${account.kind}, ${name}: ${used.join(', ')}`);
    spent.delete(MAIN);
    return { result, extra: (SLOWDOWN - 1) * [...spent.values()].reduce((sum, time) => sum + time, 0) };
  };
}
