import dns from 'node:dns';
import { expect, onTestFinished, test, vi } from 'vitest';
import { examine } from '../src/cli/doctor/examine.ts';
import { checkAddress } from '../src/cli/doctor/hub-settings.ts';
import { stoppedAfterTest } from './support/linked-commands.ts';
import { parley, startHubProcess } from './support/processes.ts';

// Faults of proxies and certificates are in slow/doctor.test.ts.

test('a hub fresh out of the box is told what phones still need', async () => {
  const hub = stoppedAfterTest(await startHubProcess());
  const { exitCode, stdout } = await parley(['doctor', hub.url]);
  expect(exitCode).toBe(1);
  expect(stdout).toMatch(/^failed +https .*\n +Fix: .*Caddyfile/m);
  expect(stdout).toMatch(/^failed +push .*\n +Fix: .*--push-subject/m);
  expect(stdout.match(/(?<=^ok +)\w+/gm)).toEqual(['hub', 'app', 'websocket', 'clock', 'uploads']);
});

test('a name that DNS does not know is the only fault reported', async () => {
  const unknown = Object.assign(new Error('unknown'), { code: 'ENOTFOUND' });
  const refuse = (_host: string, _options: object, done: (error: Error) => void) => done(unknown);
  const lookup = vi.spyOn(dns, 'lookup').mockImplementation(refuse as never);
  onTestFinished(() => lookup.mockRestore());
  const [https, ...rest] = await examine(new URL('https://localhost:1'));
  expect(https).toMatchObject({ status: 'failed', fix: expect.stringContaining('A record') });
  expect(new Set(rest.map(({ status }) => status))).toEqual(new Set(['skipped']));
});

test.each([
  ['https://parley.example.org', '93.184.215.14', 'ok'],
  ['https://parley.example.org', '192.168.1.5', 'warning'],
  ['https://some-words.trycloudflare.com', '93.184.215.14', 'warning'],
])('the address %s at %s is judged %s', (url, address, status) => {
  const checkup = { url, time: 0, bytes: 0, hasPushSubject: true, isForwarded: true };
  expect(checkAddress(checkup, new URL(url), address).status).toBe(status);
});
