import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { appendFileSync, chownSync, cpSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { DAY, HOUR } from '../../src/time/units.ts';
import { blobsAt } from '../support/file-world.ts';
import { firstPending, linkedCommands, stoppedAfterTest } from '../support/linked-commands.ts';
import { parley, scratchFolder, startHubProcess } from '../support/processes.ts';
import { expectFailure } from '../support/scenes.ts';
import { createWorld, link, settle } from '../support/world.ts';

const newPath = (): string => join(scratchFolder(), 'new');
const upkeep = (action: string, backup: string, data: string) =>
  parley(['hub', action, backup, '--data', data, '--json']);
const keysOf = async ({ url }: { url: string }): Promise<unknown> =>
  (await fetch(`${url}/.well-known/jwks.json`)).json();

function fileOf(size: number): string {
  const file = newPath();
  writeFileSync(file, randomBytes(size));
  return file;
}

test('a backup taken under load restores the keys, the waiting files and all that was acknowledged before it', async () => {
  const hub = stoppedAfterTest(await startHubProcess());
  const [world, keys] = [createWorld(), await keysOf(hub)];
  const [filing, churning] = [await linkedCommands(hub), await linkedCommands(hub)];
  const file = fileOf(20_000_000);
  await filing.anna.run('send', 'Boris', file);

  const pairs = await Promise.all(
    Array.from({ length: 8 }, async () => {
      const [sender, recipient] = [await world.person(hub, 'Anna'), await world.person(hub, 'Boris')];
      const linkId = await link(sender, recipient);
      await recipient.close();
      return { sender, recipient, linkId, acknowledged: 0 };
    }),
  );
  const load = { isOn: true };
  async function propose(pair: (typeof pairs)[number]): Promise<void> {
    const start = world.now() + DAY + 2 * pair.acknowledged * HOUR;
    await pair.sender.propose(pair.linkId, { slots: [[start, start + HOUR]], despite: [] });
    await pair.sender.sync();
    pair.acknowledged++;
  }
  async function passFile(): Promise<void> {
    await churning.anna.run('send', 'Boris', fileOf(3_000_000));
    await churning.boris.run('approve', await firstPending(churning.boris), '--out', newPath());
  }
  const loops = [passFile, ...pairs.map((pair) => () => propose(pair))].map(async (work) => {
    while (load.isOn) await work();
  });
  await expect.poll(() => pairs.every(({ acknowledged }) => acknowledged >= 3), { timeout: 60_000 }).toBe(true);

  const before = pairs.map(({ acknowledged }) => acknowledged);
  const backup = newPath();
  expect(await upkeep('backup', backup, hub.data)).toMatchObject({ exitCode: 0 });
  expect(pairs.map(({ acknowledged }) => acknowledged)).not.toEqual(before);
  load.isOn = false;
  await Promise.all(loops);
  await churning.anna.run('revoke', 'Boris');
  expect(hub.output()).not.toContain('"level":"error"');
  expect(statSync(backup).mode & 0o077).toBe(0);
  execFileSync('sha256sum', ['--check', '--strict', 'SHA256SUMS'], { cwd: backup });

  // The senders stay away, so that what arrives can only have come from the backup.
  await Promise.all(pairs.map(({ sender }) => sender.close()));
  await hub.stop('SIGKILL');
  rmSync(hub.data, { recursive: true });
  const data = newPath();
  expect(await upkeep('restore', backup, data)).toMatchObject({ exitCode: 0 });
  expect(await keysOf(await world.hub({ port: hub.port, data }))).toEqual(keys);
  for (const [index, { recipient }] of pairs.entries()) {
    await recipient.sync();
    expect((await recipient.pending()).length).toBeGreaterThanOrEqual(before[index]!);
  }
  const copy = newPath();
  await filing.boris.run('approve', await firstPending(filing.boris), '--out', copy);
  expect(readFileSync(copy).equals(readFileSync(file))).toBe(true);

  await churning.anna.run('sync');
  expect(await churning.boris.run('people')).toMatchObject([{ state: 'revoked' }]);

  // What came after the backup is sent again, since it never had a receipt.
  world.skip(HOUR);
  await Promise.all(pairs.map(({ recipient }) => recipient.close()));
  for (const { sender, recipient, acknowledged } of pairs) {
    await settle(sender, recipient);
    expect(await recipient.pending()).toHaveLength(acknowledged);
  }
});

test('a restore writes over nothing, and takes nothing from a damaged backup', async () => {
  const hub = stoppedAfterTest(await startHubProcess());
  await (await linkedCommands(hub)).anna.run('send', 'Boris', fileOf(2_000_000));
  const backup = newPath();
  await upkeep('backup', backup, hub.data);
  expectFailure(await upkeep('backup', backup, hub.data), 'file-exists', 'new folder');
  expectFailure(await upkeep('backup', newPath(), scratchFolder()), 'no-hub-data', '--data');
  expectFailure(await upkeep('restore', backup, hub.data), 'data-in-use', 'Stop it');
  await hub.stop();
  expectFailure(await upkeep('restore', backup, hub.data), 'file-exists', 'Move it away');

  const data = scratchFolder();
  const damages: [string, (copy: string) => void][] = [
    ['hub.db has changed', (copy) => appendFileSync(join(copy, 'hub.db'), 'x')],
    ['/1 is missing', (copy) => rmSync(join(blobsAt({ data: copy })[0]!, '1'))],
    ['has no SHA256SUMS', (copy) => rmSync(join(copy, 'SHA256SUMS'))],
    [
      'SHA256SUMS is damaged',
      (copy) => writeFileSync(join(copy, 'SHA256SUMS'), `${'0'.repeat(64)}  ../hub.db\n# end\n`),
    ],
  ];
  for (const [words, damage] of damages) {
    const copy = newPath();
    cpSync(backup, copy, { recursive: true });
    damage(copy);
    expectFailure(await upkeep('restore', copy, data), 'backup-damaged', words);
  }
  expect(readdirSync(data)).toEqual(['hub.lock']);

  if (process.getuid?.() === 0) chownSync(data, 61_234, 61_234);
  expect(await upkeep('restore', backup, data)).toMatchObject({ exitCode: 0 });
  const owners = readdirSync(data, { recursive: true }).map((path) => statSync(join(data, String(path))).uid);
  expect(new Set(owners)).toEqual(new Set([statSync(data).uid]));
});
