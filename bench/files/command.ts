import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { MB } from '../../e2e/support/files.ts';
import { approveNext } from '../../e2e/support/steps.ts';
import {
  commandLinePerson,
  PARLEY,
  scratchFolder,
  startHubPair,
  type CommandLinePerson,
} from '../../test/support/processes.ts';
import { randomFile, sha256Of, SIZE } from './large-file.ts';
import { watchMemory } from './memory.ts';

/** Often enough to catch the peak of a command that is over in half a second. */
const SAMPLE_EVERY = 20;

async function measure({ profile }: CommandLinePerson, ...args: string[]) {
  const began = performance.now();
  const child = spawn(process.execPath, [PARLEY, ...args, '--profile', profile], { stdio: 'ignore' });
  const memory = watchMemory(() => child.pid ?? 0, SAMPLE_EVERY);
  const [code] = await once(child, 'exit');
  expect(code, `parley ${args[0]}`).toBe(0);
  return { seconds: (performance.now() - began) / 1000, peak: memory().peak };
}

test('a large file goes from command to command, across two hubs', async () => {
  const hubs = await startHubPair();
  try {
    const [anna, boris] = await Promise.all([
      commandLinePerson(hubs[0].url, 'Anna'),
      commandLinePerson(hubs[1].url, 'Boris'),
    ]);
    await boris.run('join', (await anna.run<{ link: string }>('invite')).link);
    await approveNext(anna);
    await expect.poll(() => boris.run('people')).toMatchObject([{ state: 'active' }]);

    async function transfer(size: number) {
      const [path, out] = [randomFile(size), join(scratchFolder(), 'received.bin')];
      const hubMemory = hubs.map(({ pid }) => watchMemory(() => pid));
      const send = await measure(anna, 'send', 'Boris', path);
      let offers: { id: string }[] = [];
      await expect.poll(async () => (offers = await boris.run('pending'))).toHaveLength(1);
      const approve = await measure(boris, 'approve', offers[0]?.id ?? '', '--out', out);
      const hub = Math.max(...hubMemory.map((stop) => stop().peak));
      expect(await sha256Of(out)).toBe(await sha256Of(path));
      return { send, approve, hub };
    }

    const small = await transfer(MB);
    const large = await transfer(SIZE);
    for (const command of ['send', 'approve'] as const) {
      const { seconds, peak } = large[command];
      console.log(
        `parley ${command}: ${seconds.toFixed(1)} s, peak ${peak} MB, and ${small[command].peak} MB with a 1 MB file`,
      );
      expect.soft(peak - small[command].peak, `${command} memory`).toBeLessThan(150);
    }
    console.log(`either hub: peak ${large.hub} MB, and ${small.hub} MB with a 1 MB file`);
    expect.soft(large.hub - small.hub, 'memory in a hub').toBeLessThan(150);
  } finally {
    await Promise.all(hubs.map((hub) => hub.stop()));
  }
});
