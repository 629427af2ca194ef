import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import type { SearchResponse } from '../../src/protocol/public/search.ts';
import {
  commandLinePerson,
  freePort,
  parley,
  scratchFolder,
  startCommand,
  startHubProcess,
} from '../support/processes.ts';
import { expectFailure } from '../support/scenes.ts';
import { handlesFor, startShopProcess, writeShop } from '../support/shops.ts';

async function hubFor(...names: string[]) {
  const config = join(scratchFolder(), 'hub.json');
  writeFileSync(config, JSON.stringify({ directory: handlesFor(...names) }));
  const hub = await startHubProcess({ args: ['--config', config] });
  onTestFinished(() => hub.stop());
  return hub;
}

async function startExample(args: string[]) {
  const child = spawn(process.execPath, ['examples/shops/start.mjs', ...args], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const exited = once(child, 'exit');
  async function stop(): Promise<void> {
    child.kill();
    await exited;
  }
  onTestFinished(stop);
  const [said] = await Promise.race([once(child.stdout, 'data'), exited]);
  return { said: String(said), stop };
}

test('one command starts the example shops, and again with the same keys', { timeout: 180_000 }, async () => {
  const [port, directPort] = await Promise.all([freePort(), freePort()]);
  const args = ['--port', String(port), '--direct-port', String(directPort), '--data', scratchFolder()];
  const url = `http://127.0.0.1:${port}`;
  const first = await startExample(args);
  expect(first.said).toContain(`${url}/deals`);

  async function sofas(q: string) {
    const { results } = (await (await fetch(`${url}/api/v1/search?q=${q}`)).json()) as SearchResponse;
    const ofOneModel = results.filter(({ id }) => id === 'oslo-3');
    return Object.fromEntries(ofOneModel.map(({ agent, trust_score }) => [agent.handle.split('%')[0], trust_score]));
  }
  await expect.poll(() => sofas('Oslo'), { timeout: 30_000 }).toEqual({ divany: 0.6, 'oak-and-linen': 0.6, sklad: 0 });
  expect(Object.keys(await sofas('диваны')).toSorted()).toEqual(['divany', 'sklad']);

  const anna = await commandLinePerson(url, 'Anna');
  expect(await anna.run('offer', `divany#127.0.0.1:${port}`, 'oslo-3')).toMatchObject({
    route: 'direct',
    offer: { price_kopecks: 4_290_000, photos: [expect.stringContaining('/photos/')] },
  });
  await first.stop();
  await startExample(args);
  const { stdout } = await anna.attempt('offer', `divany#127.0.0.1:${port}`, 'oslo-1');
  expect(stdout).toContain('Кресло Oslo');
});

test('a question waits for a shop that is off, and a killed shop answers it after a restart', async () => {
  const hub = await hubFor('sofas');
  const files = writeShop(hub.url, 'sofas');
  const { link, stop } = await startShopProcess(files);
  await stop('SIGKILL');
  const anna = await commandLinePerson(hub.url, 'Anna');
  expect(await anna.run('offer', link, 'oslo', '--wait', '0')).toMatchObject({ state: 'waiting', route: 'relay' });

  const again = await startShopProcess(files);
  onTestFinished(() => again.stop());
  expect(await anna.run('offer', files.handle, 'oslo')).toMatchObject({ offer: { name: 'Oslo sofa' } });
  expectFailure(await anna.attempt('offer', files.handle, 'bed', '--json'), 'item-unknown', 'no longer lists');
  expectFailure(
    await anna.attempt('offer', `beds#127.0.0.1:${hub.port}`, 'bed', '--json'),
    'unknown-handle',
    'No public agent',
  );
});

test('a shop that cannot start says why', async () => {
  const hub = await hubFor('sofas');
  const attempt = (config: string, ...args: string[]) => parley(['shop', config, '--json', ...args]);

  const unclaimed = writeShop(hub.url, 'beds');
  expectFailure(await attempt(unclaimed.config), 'handle-not-allowed', 'give the operator this key: did:key:z6Mk');
  const mistyped = writeShop(hub.url, 'sofas');
  appendFileSync(mistyped.config, 'credential: [a.json]\n');
  expectFailure(
    await attempt(mistyped.config),
    'usage',
    'line 9: "credential" is not a setting. Did you mean "credentials"?',
    2,
  );
  const spaced = writeShop(hub.url, 'sofas');
  writeFileSync(spaced.config, readFileSync(spaced.config, 'utf8').replace('#', ' #'));
  expectFailure(await attempt(spaced.config), 'usage', 'no space before the #', 2);
  const noCredential = writeShop(hub.url, 'sofas', { credentials: ['listings.csv'] });
  expectFailure(await attempt(noCredential.config), 'bad-credential', 'listings.csv is not a signed credential');
  const busyPort = writeShop(hub.url, 'sofas', { direct: { url: hub.url, port: hub.port } });
  expectFailure(await attempt(busyPort.config), 'cannot-listen', 'it is in use');
  const { profile } = await commandLinePerson(hub.url, 'Anna');
  expectFailure(await attempt(writeShop(hub.url, 'sofas').config, '--profile', profile), 'not-a-shop', 'never listed');
});

test('a shop that is restored from a backup has the key that its customers know', async () => {
  const hub = await hubFor('sofas');
  const files = writeShop(hub.url, 'sofas');
  const first = await startShopProcess(files);
  onTestFinished(() => first.stop());
  const anna = await commandLinePerson(hub.url, 'Anna');
  await anna.run('offer', files.handle, 'oslo');

  const backup = join(scratchFolder(), 'shop.age');
  const secret = { PARLEY_PASSPHRASE: 'a passphrase for tests' };
  expect(await parley(['backup', backup, '--profile', first.profile], secret)).toMatchObject({ exitCode: 0 });
  const profile = scratchFolder();
  expect(await parley(['restore', backup, '--hub', hub.url, '--yes', '--profile', profile], secret)).toMatchObject({
    exitCode: 0,
  });
  await expect.poll(first.output, { timeout: 40_000 }).toContain('restored on another device');
  const again = await startCommand(['shop', files.config, '--profile', profile]);
  onTestFinished(() => again.stop());
  expect(await anna.run('offer', files.handle, 'кресло')).toMatchObject({ offer: { name: 'Oslo armchair' } });
});
