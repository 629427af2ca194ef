import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import type { Agent } from '../../src/agent/agent.ts';
import { encryptBackup } from '../../src/agent/backup/file.ts';
import { formatTime } from '../../src/time/rfc3339.ts';
import { friendsAndASpareHub } from '../support/moving.ts';
import { PARLEY, parley, scratchFolder } from '../support/processes.ts';
import { agree, expectFailure, friends, hoursOn, importCalendar } from '../support/scenes.ts';
import { settle } from '../support/world.ts';

const PASSPHRASE = 'мой пароль, long enough';
const isInstalled = (program: string): boolean => !spawnSync(program, ['--version']).error;
const canUseTerminal = process.platform === 'linux' && isInstalled('script');

const commandIn =
  (folder: string, passphrase = PASSPHRASE) =>
  (...args: string[]) =>
    parley([...args, '--profile', folder, '--json'], { PARLEY_PASSPHRASE: passphrase });

/** With little work for scrypt, which otherwise takes seconds. */
async function quickBackup(agent: Agent): Promise<string> {
  const file = join(scratchFolder(), 'backup.age');
  writeFileSync(file, await encryptBackup(await agent.makeBackup(), PASSPHRASE, 4));
  return file;
}

/** Runs a shell line on a terminal, and types each answer once its prompt has come. */
async function onTerminal(line: string, answers: [prompt: string, typed: string][]) {
  const child = spawn('script', ['-qec', line, '/dev/null']);
  let screen = '';
  child.stdout.setEncoding('utf8').on('data', (text: string) => {
    screen += text;
    if (answers[0] && screen.includes(answers[0][0])) child.stdin.write(`${answers.shift()?.[1]}\r`);
  });
  const [exitCode] = (await once(child, 'close')) as [number];
  return { exitCode, screen };
}

test('the command backs up, restores and stops the old profile', async () => {
  const { hub, anna, boris, linkId } = await friends();
  await importCalendar(anna, [hoursOn(2, 10)]);
  const meeting = await agree(anna, boris, linkId, hoursOn(1, 10));
  expect(await anna.backupState()).toEqual({ linksChanged: true });
  const file = join(scratchFolder(), 'anna.age');
  expectFailure(await commandIn(anna.folder, 'short')('backup', file), 'passphrase-too-short', '10 characters');
  expect(JSON.parse((await commandIn(anna.folder)('backup', file)).stdout)).toMatchObject({ file, people: 1 });
  expect(await anna.backupState()).toEqual({ madeAt: expect.any(Number), linksChanged: false });
  expect(readFileSync(file, 'latin1')).toMatch(/^age-encryption\.org\/v1\n-> scrypt \S+ 18\n/);
  expect(statSync(file).mode & 0o077).toBe(0);

  const phone = commandIn(scratchFolder());
  expect(JSON.parse((await phone('restore', file, '--hub', hub.url, '--yes')).stdout)).toMatchObject({
    name: 'Anna',
    people: [{ name: 'Boris', state: 'active', catchingUp: true }],
  });
  await boris.sync();
  expect(JSON.parse((await phone('meetings')).stdout)).toMatchObject([{ id: meeting, status: 'confirmed' }]);
  const proposeOverEvent = () => phone('propose', 'Boris', '--at', formatTime(hoursOn(2, 10)[0]), '--minutes', '30');
  expectFailure(await proposeOverEvent(), 'conflict', 'calendar');
  for (const command of ['people', 'run']) expectFailure(await anna.command(command), 'device-moved', 'another device');
  expectFailure(await phone('restore', file, '--hub', hub.url, '--yes'), 'identity-exists', 'already');

  await boris.revoke(linkId);
  await boris.sync();
  expectFailure(await proposeOverEvent(), 'link-ended', 'ended');
});

test('a restore that is refused leaves nothing behind', async () => {
  const { hub, anna } = await friends();
  const file = await quickBackup(anna);
  const folder = join(scratchFolder(), 'profile');
  const restore = (from: string, passphrase?: string) =>
    commandIn(folder, passphrase)('restore', from, '--hub', hub.url);
  const holding = (name: string, bytes: Uint8Array | string) => {
    writeFileSync(`${file}.${name}`, bytes);
    return `${file}.${name}`;
  };
  expectFailure(await restore(file, 'another passphrase'), 'wrong-passphrase', 'passphrase');
  expectFailure(await restore(holding('cut', readFileSync(file).subarray(0, -1))), 'backup-damaged', 'cut short');
  expectFailure(await restore(holding('ics', 'BEGIN:VCALENDAR')), 'not-a-backup', 'not a Parley backup');
  expectFailure(await restore(file), 'usage', 'Boris. Add --yes', 2);
  expect(existsSync(folder)).toBe(false);
  await expect(anna.sync()).resolves.toBeUndefined();
});

test('a notice goes by hand from one command to another', async () => {
  const { anna, boris, linkId, annasHub, borissHub, spareHub } = await friendsAndASpareHub();
  const [annas, boriss] = [commandIn(scratchFolder()), commandIn(scratchFolder())];
  await Promise.all([annasHub.close(), borissHub.close()]);
  await annas('restore', await quickBackup(anna), '--hub', spareHub.url, '--yes');
  await boriss('restore', await quickBackup(boris), '--hub', spareHub.url, '--yes');
  const { link } = JSON.parse((await annas('notice', 'Boris')).stdout) as { link: string };
  expect(JSON.parse((await boriss('follow', link)).stdout)).toEqual({ id: linkId, name: 'Anna', hub: spareHub.url });
  const [person] = JSON.parse((await annas('people')).stdout) as object[];
  expect(person).toMatchObject({ state: 'active' });
  expect(person).not.toHaveProperty('catchingUp');
});

test('erase needs the hub or --force, and leaves an empty folder', async () => {
  const { hub, anna, boris, linkId } = await friends();
  expect(JSON.parse((await anna.command('erase')).stdout)).toEqual({ erased: true, linksEnded: true });
  await boris.sync();
  expect((await boris.person(linkId))?.state).toBe('revoked');
  await hub.close();
  expectFailure(await boris.command('erase'), 'hub-unreachable', '--force');
  expect(await boris.profile()).toBeDefined();
  expect(JSON.parse((await boris.command('erase', '--force')).stdout)).toEqual({ erased: true, linksEnded: false });
  expect([...readdirSync(anna.folder), ...readdirSync(boris.folder)]).toEqual([]);
});

test.runIf(canUseTerminal)('on a terminal the passphrase is hidden, and each link is asked about', async () => {
  const { hub, anna, boris, linkId } = await friends();
  const line = `"${process.execPath}" "${PARLEY}" restore ${await quickBackup(anna)} --hub ${hub.url} --profile ${scratchFolder()}`;
  const { exitCode, screen } = await onTerminal(line, [
    ['Passphrase:', PASSPHRASE],
    ['Keep Boris', 'n'],
  ]);
  expect(exitCode).toBe(0);
  expect(screen).not.toContain(PASSPHRASE);
  await settle(boris);
  expect((await boris.person(linkId))?.state).toBe('revoked');
});

test.runIf(canUseTerminal && isInstalled('age'))('age itself opens a backup', async () => {
  const { anna } = await friends();
  const file = await quickBackup(anna);
  await onTerminal(`age --decrypt --output ${file}.json ${file}`, [['passphrase', PASSPHRASE]]);
  expect(JSON.parse(readFileSync(`${file}.json`, 'utf8'))).toMatchObject({
    profile: { name: 'Anna' },
    links: [{ name: 'Boris' }],
  });
});
