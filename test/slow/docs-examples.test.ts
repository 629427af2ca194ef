import { execFile } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { DAY } from '../../src/time/units.ts';
import { blocksOf, examplesOf } from '../support/docs.ts';
import { stoppedAfterTest } from '../support/linked-commands.ts';
import { startLocalServer } from '../support/local-server.ts';
import {
  commandLinePerson,
  freePort,
  PARLEY,
  scratchFolder,
  startCommand,
  startHubProcess,
} from '../support/processes.ts';

const CALENDAR = [
  'BEGIN:VCALENDAR',
  'BEGIN:VEVENT',
  'UID:1',
  'DTSTART:20270323T090000Z',
  'DTEND:20270323T100000Z',
  'END:VEVENT',
  'END:VCALENDAR',
].join('\r\n');

const SHOPS = ['sofas', 'depot', 'furniture'];

type Swaps = Record<string, string>;

const swapped = (text: string, swaps: Swaps): string =>
  Object.entries(swaps).reduce((result, [from, to]) => result.replaceAll(from, to), text);

/** A reader at a shell in an empty folder, with a hub on loopback in the place of the docs' hosts. */
async function reader() {
  const folder = scratchFolder();
  const server = await startLocalServer((_, response) => response.end(CALENDAR));
  onTestFinished(() => server.close());
  const port = await freePort();
  const host = `127.0.0.1:${port}`;
  const url = `http://${host}`;
  const hosts = {
    'https://parley.example.org': url,
    'https://hub.example': url,
    'webcal://example.org': server.url,
    "'https://shop.example/parley'": `'${server.url}', allowHost: '${server.host}'`,
    '#hub.example': `#${host}`,
    '#other.example': `#${host}`,
  };

  function local(text: string): string {
    const result = swapped(text, hosts);
    expect(result, 'an address that is not on this machine').not.toMatch(/(:\/\/|#)(?!127\.0\.0\.1)\w/);
    return result;
  }

  async function type(line: string): Promise<string> {
    const env = { PATH: process.env.PATH, HOME: folder, PARLEY_PASSPHRASE: 'a passphrase for tests' };
    const script = `parley() { "${process.execPath}" "${PARLEY}" "$@"; }; ${local(line)}`;
    return (await promisify(execFile)('sh', ['-c', script], { cwd: folder, env })).stdout;
  }

  /** Types the page's example that begins so. */
  function follow(page: string, start: string, swaps: Swaps = {}): Promise<string> {
    const line = examplesOf(`docs/${page}`).find((example) => example.startsWith(`parley ${start}`));
    if (!line) throw new Error(`${page} has no example of "parley ${start}"`);
    return type(swapped(line, swaps));
  }

  function save(name: string, text = ''): string {
    writeFileSync(join(folder, name), local(text));
    return join(folder, name);
  }

  const firstId = async (command: string) =>
    (JSON.parse(await type(`${command} --json`)) as { id: string }[])[0]?.id ?? '';

  async function startHub(...args: string[]) {
    const handles = Object.fromEntries(SHOPS.map((name) => [name, { code: 'a-long-secret-for-this-shop' }]));
    const settings = ['--join-code', 'the-hubs-join-code', '--directory-handles', JSON.stringify(handles)];
    return stoppedAfterTest(await startHubProcess({ port, args: [...settings, '--allow-host', server.host, ...args] }));
  }

  return { startHub, folder, type, follow, save, firstId };
}

test('a person links, finds a time, backs up and restores', async () => {
  const { startHub, follow, save, firstId } = await reader();
  const hub = await startHub();
  await follow('cli.md', 'init');
  await follow('cli.md', 'calendar add');
  const [link = ''] = /http:\S+/.exec(await follow('cli.md', 'invite')) ?? [];
  const boris = await commandLinePerson(hub.url, 'Boris');
  await boris.run('join', link);
  expect(await follow('cli.md', 'pending')).toContain('Boris');
  await follow('cli.md', 'approve', { ID: await firstId('parley pending') });
  await boris.run('sync');
  const inDays = (days: number) => new Date(Date.now() + days * DAY).toISOString().slice(0, 10);
  const ahead = { '--from 2027-03-08': `--from ${inDays(2)}`, '--to 2027-03-13': `--to ${inDays(7)}` };
  expect(await follow('cli.md', 'find', ahead)).toMatch(/\d\d:\d\d/);

  save('work.ics', CALENDAR);
  expect(await follow('calendar-files.md', 'busy')).toContain('10:00');

  await follow('backup.md', 'backup');
  // With no terminal, nobody can be asked about each link.
  expect(await follow('backup.md', 'restore', { 'new-folder': 'new-folder --yes' })).toContain('Boris');
});

test('an operator checks, backs up and restores a hub', async () => {
  const { startHub, folder, type, follow, save } = await reader();
  const hub = await startHub();
  const config = (data: string) => ({ '/etc/parley/hub.yaml': save('hub.yaml', `url: ${hub.url}\ndata: ${data}`) });
  // It fails, because this hub has no HTTPS.
  await expect(follow('hub.md', 'doctor', { 'https://$NAME': hub.url })).rejects.toMatchObject({
    stdout: expect.stringMatching(/^ok +websocket/m),
  });
  expect(await follow('hub.md', 'hub join-link', config(hub.data))).toContain(hub.joinCode);
  await follow('hub-upkeep.md', 'hub backup', { '/var/backups': folder, ...config(hub.data) });
  await follow('hub-upkeep.md', 'hub restore', { '/var/backups': folder, '2027-03-08': '*', ...config('restored') });
  expect(await type('parley hub join-link --data restored')).toContain(hub.joinCode);
});

test('shops open, a buyer searches and bargains, and an issuer vouches', async () => {
  const { startHub, folder, type, follow, save, firstId } = await reader();
  await follow('trust.md', 'issuer create');
  const { anchors } = JSON.parse(readFileSync(join(folder, '.parley-issuer/anchors.json'), 'utf8')) as {
    anchors: unknown;
  };
  await startHub('--directory-anchors', JSON.stringify(anchors));
  const [config = ''] = blocksOf('docs/shops.md', 'yaml');
  const [mandate, selling] = blocksOf('docs/deals.md', 'yaml');
  const listings = `${blocksOf('docs/search.md', 'csv')[0]}oslo;Oslo;42900;1;\noslo-3;Oslo 3;52900;1;\nS-214;Sofa;99000;1;\nlamp;Lamp;900;1;\n`;
  save('price.csv', listings);
  save('listings.csv', listings);
  save('mandate.yaml', mandate);
  expect(await follow('search.md', 'listings')).toContain('Диван угловой');
  for (const name of SHOPS) {
    const shop = await startCommand(['shop', save(`${name}.yaml`, config.replace('sofas#', `${name}#`) + selling)]);
    onTestFinished(() => shop.stop());
  }

  await follow('cli.md', 'init');
  await expect.poll(() => follow('search.md', 'search'), { timeout: 60_000 }).toContain('Диван угловой');
  expect(await follow('shops.md', 'offer')).toContain('Oslo 3');

  async function decisionAt(profile: string): Promise<string> {
    const pending = () => firstId(`parley pending --profile ${profile}`);
    await expect.poll(pending, { timeout: 60_000 }).not.toBe('');
    return pending();
  }
  await follow('deals.md', 'deal start');
  await follow('deals.md', 'pending');
  await follow('deals.md', 'approve', { ID: await decisionAt('.parley') });
  await type(`parley approve ${await decisionAt('sofas.profile')} --profile sofas.profile`);
  await expect.poll(() => firstId('parley deal contracts'), { timeout: 60_000 }).not.toBe('');
  await follow('deals.md', 'deal contract', { DEAL: await firstId('parley deal list') });
  await follow('deals.md', 'verify');
  await follow('deals.md', 'deal allowance grant');

  await follow('trust.md', 'credential issue');
  await type('parley credential verify furniture.json');
  await follow('trust.md', 'credential revoke');
  await expect(type('parley credential verify furniture.json')).rejects.toMatchObject({ code: 1 });
});
