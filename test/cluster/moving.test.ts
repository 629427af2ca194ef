import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { openNatsData } from '../../src/hub/storage/nats/storage.ts';
import { openSqliteStorage } from '../../src/hub/storage/sqlite.ts';
import { update } from '../../src/hub/storage/storage.ts';
import { firstPending, linkedCommands } from '../support/linked-commands.ts';
import { PARLEY, parley, scratchFolder } from '../support/processes.ts';
import { restartableHub } from './hubs.ts';
import { newName, startNatsCluster, type StreamReport } from './nats-cluster.ts';

const cluster = await startNatsCluster();
afterAll(cluster.stop);

const moveArgs = (data: string, flags: string[]) => ['hub', 'move-to-cluster', '--data', data, ...flags];
const move = (data: string, flags: string[]) => parley(moveArgs(data, flags));
const refusal = (words: string) => ({ exitCode: 1, stderr: expect.stringContaining(words) });

test('phones carry on after a move, with the mail and the file that were waiting', async () => {
  const flags = cluster.flags();
  const hub = await restartableHub();
  const { anna, boris } = await linkedCommands(hub);
  const [file, copy] = [join(scratchFolder(), 'plan.pdf'), join(scratchFolder(), 'copy')];
  writeFileSync(file, randomBytes(2_500_000));
  await boris.run('sync');
  await anna.run('send', 'Boris', file);
  const cardKey = async () => (await fetch(`${hub.url}/.well-known/jwks.json`)).json();
  const keyBefore = await cardKey();

  expect(await move(hub.data, flags)).toMatchObject(refusal('A hub is running'));
  await hub.stop();
  expect(await move(hub.data, flags)).toMatchObject({ exitCode: 0, stdout: expect.stringContaining('1 files') });
  expect(await parley(['hub', '--port', '0', '--data', hub.data])).toMatchObject(refusal('has moved to a cluster'));
  await hub.start({ args: flags, data: scratchFolder() });

  expect(await cardKey()).toEqual(keyBefore);
  await boris.run('approve', await firstPending(boris), '--out', copy);
  expect(readFileSync(copy).equals(readFileSync(file))).toBe(true);
  await boris.run(
    'propose',
    'Anna',
    '--at',
    new Date(Date.now() + 86_400_000).toISOString().slice(0, 16) + ':00Z',
    '--minutes',
    '30',
  );
  expect(await move(hub.data, flags)).toMatchObject({ exitCode: 0, stdout: expect.stringContaining('already moved') });
  await anna.run('approve', await firstPending(anna));
  expect(await boris.run('meetings')).toMatchObject([{ status: 'confirmed' }]);

  rmSync(join(hub.data, 'moved-to-cluster'));
  expect(await move(hub.data, flags)).toMatchObject(refusal('an earlier copy'));
});

test('a cluster that another hub uses is refused', async () => {
  const flags = cluster.flags();
  const [old] = await Promise.all([restartableHub(), restartableHub({ args: flags })]);
  await old.stop();
  expect(await move(old.data, flags)).toMatchObject(refusal('another hub’s data'));
  await old.start();
});

test('a move that is killed keeps hubs off the cluster, and the next one brings the data as it is by then', async () => {
  const name = newName();
  const flags = cluster.flags(name);
  const hub = await restartableHub();
  await hub.stop();
  const keys = Array.from({ length: 3000 }, (_, index) => `filler.${index}`);
  async function setAll(change: (key: string) => { value: string; expiresAt?: number }): Promise<void> {
    const storage = openSqliteStorage(hub.data, Date.now);
    await Promise.all(keys.map((key) => update(storage.records, key, () => change(key))));
    await storage.close();
  }
  await setAll(() => ({ value: 'old' }));

  const child = spawn(process.execPath, [PARLEY, ...moveArgs(hub.data, flags)]);
  const exited = once(child, 'exit');
  const isCopying = ({ name: stream, state }: StreamReport) =>
    stream.startsWith(`${name}-records`) && state.messages > 50;
  await expect.poll(async () => (await cluster.nodes[0]!.streams()).some(isCopying), { interval: 10 }).toBe(true);
  child.kill('SIGKILL');
  await exited;
  expect(await parley(['hub', '--port', '0', ...flags])).toMatchObject(refusal('has not finished'));

  await setAll((key) => ({ value: 'new', expiresAt: key === 'filler.0' ? 0 : undefined }));
  expect(await move(hub.data, flags)).toMatchObject({ exitCode: 0 });
  const { layout, records } = await openNatsData(cluster.settings(name), Date.now);
  onTestFinished(() => layout.nc.close());
  const values = await Promise.all(keys.map(async (key) => (await records.get(key))?.value));
  expect(values).toEqual([undefined, ...keys.slice(1).map(() => 'new')]);
  await hub.start({ args: flags });
});
