import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { blobsAt } from '../support/file-world.ts';
import { doctor } from '../support/doctor.ts';
import { firstPending, linkedCommands, stoppedAfterTest } from '../support/linked-commands.ts';
import { PARLEY, scratchFolder, startHubProcess } from '../support/processes.ts';

test('when storage breaks, the hub says so in /healthz and in a log that names nobody', async () => {
  const hub = stoppedAfterTest(await startHubProcess({ args: ['--log-level', 'debug'] }));
  const { anna, boris } = await linkedCommands(hub);
  const file = join(scratchFolder(), 'plan');
  writeFileSync(file, 'plan');
  await anna.run('send', 'Boris', file);
  const offer = await firstPending(boris);

  // The error that follows quotes the folder's name, which has Anna's address in it.
  const [folder = ''] = blobsAt(hub);
  rmSync(folder, { recursive: true });
  writeFileSync(folder, '');
  await boris.attempt('approve', offer);
  expect(hub.output()).toContain('ENOTDIR');

  const health = () => expect.poll(async () => (await fetch(`${hub.url}/healthz`)).status, { timeout: 20_000 });
  const limitFiles = (bytes: string) => execFileSync('prlimit', ['--pid', String(hub.pid), `--fsize=${bytes}:`]);
  limitFiles('0');
  await health().toBe(503);
  expect((await doctor(hub.url)).said).toContain("hub failed: The hub's storage is failing");
  await anna.attempt('invite');
  limitFiles('unlimited');
  await health().toBe(200);
  await hub.stop();

  const lines = hub
    .output()
    .trim()
    .split('\n')
    .filter((line) => !line.startsWith('{"url"'));
  for (const line of lines)
    expect(Object.keys(JSON.parse(line) as object)).toEqual(expect.arrayContaining(['level', 'time', 'msg']));
  expect(lines.join('\n')).toContain('SQLITE_IOERR');
  expect(lines.join('\n')).not.toMatch(/[a-z2-7]{16}|did:key|127\.0\.0\.1|http:|\/tmp/);
});

test('where standard output is not a terminal, the join code is kept out of it', async () => {
  const args = ['hub', '--port', '0', '--data', scratchFolder(), '--url', 'https://parley.example.org'];
  const hub = spawn(process.execPath, [PARLEY, ...args, '--join-code', 'rowan']);
  let output = '';
  for (const stream of [hub.stdout, hub.stderr]) stream.on('data', (chunk: Buffer) => (output += chunk.toString()));
  await once(hub.stdout, 'data');
  hub.kill();
  expect((await once(hub, 'close'))[0]).toBe(0);
  expect(output).toContain('parley hub join-link');
  expect(output).not.toMatch(/rowan|█/);
});
