import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { MAX_CALENDAR_BYTES } from '../src/calendar/ics/schedule.ts';
import { calendar, event, hourOn } from '../src/calendar/ics/testing/calendars.ts';

const PARLEY = 'dist/cli/parley.js';
const PUBLIC_CHECK = '../shared/checks/calendars.mjs';
const MARCH = ['--from', '2027-03-01T00:00:00Z', '--to', '2027-04-01T00:00:00Z', '--zone', 'Europe/Moscow'];

const folder = mkdtempSync(join(tmpdir(), 'parley-busy-'));
afterAll(() => rmSync(folder, { recursive: true }));

function saved(name: string, text: string): string {
  const path = join(folder, name);
  writeFileSync(path, text);
  return path;
}

// The host's zone is an odd one, so that leaning on it shows.
const node = (...args: string[]) =>
  spawnSync(process.execPath, args, { encoding: 'utf8', env: { ...process.env, TZ: 'Pacific/Chatham' } });
const busy = (file: string, ...options: string[]) => node(PARLEY, 'busy', file, ...MARCH, ...options);

const week = saved(
  'week.ics',
  calendar(
    event(...hourOn(10)),
    event(...hourOn(11), 'ATTENDEE;PARTSTAT=DECLINED:mailto:anna@example.org'),
    event('DTSTART;VALUE=DATE:20270312'),
  ),
);

test('gives UTC intervals as JSON, without what the person declined', () => {
  const { status, stdout, stderr } = busy(week, '--me', 'anna@example.org', '--json');
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  expect(JSON.parse(stdout)).toEqual({
    busy: [
      ['2027-03-10T10:00:00Z', '2027-03-10T11:00:00Z'],
      ['2027-03-11T21:00:00Z', '2027-03-12T21:00:00Z'],
    ],
    warnings: [],
  });
});

test('gives people the times in their zone', () => {
  expect(busy(week).stdout.trimEnd().split('\n')).toEqual([
    'Busy (Europe/Moscow):',
    '2027-03-10 13:00 – 14:00',
    '2027-03-11 13:00 – 14:00',
    '2027-03-12 00:00 – 2027-03-13 00:00',
  ]);
});

test('says what it left out, on standard error and in the JSON', () => {
  const { status, stdout, stderr } = busy(saved('broken.ics', calendar(event('DTSTART:soon'))), '--json');
  expect(status).toBe(0);
  expect(stderr).toMatch(/Left out 1 event .*line 3/);
  expect(JSON.parse(stdout)).toMatchObject({ warnings: [{ code: 'unreadable-event', count: 1, detail: '3' }] });
});

const huge = saved('huge.ics', '');
truncateSync(huge, MAX_CALENDAR_BYTES + 1);

test.each([
  ['no-such-file', join(folder, 'missing.ics'), /No such file/],
  ['not-a-file', folder, /folder/],
  ['too-large', huge, /150 MB/],
  ['web-page', saved('login.ics', '<html><body>Sign in'), /login page/],
  ['cut-short', saved('cut.ics', calendar(event(...hourOn(10))).slice(0, -20)), /cut short/],
])('refuses in one line: %s', (code, file, cause) => {
  const { status, stderr } = busy(file);
  expect(status).toBe(1);
  expect(stderr.trimEnd().split('\n')).toEqual([expect.stringMatching(cause)]);
  expect(JSON.parse(busy(file, '--json').stdout)).toMatchObject({ error: { code } });
});

test('a window that ends before it starts is misuse', () => {
  expect(busy(week, '--to', '2027-02-01T00:00:00Z').status).toBe(2);
});

test('gets every public calendar right', { timeout: 180_000 }, ({ skip }) => {
  skip(!existsSync(PUBLIC_CHECK), 'skipped: ../shared is absent');
  expect(node(PUBLIC_CHECK).stdout).toMatch(/^(\d+) of \1 calendars right/);
});
