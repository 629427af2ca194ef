import { once } from 'node:events';
import { request, type IncomingMessage } from 'node:http';
import { json } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { WebSocket } from 'ws';
import { createLog } from '../src/hub/log.ts';
import { openSqliteStorage } from '../src/hub/storage/sqlite.ts';
import { CHECKUP_PATH } from '../src/protocol/checkup.ts';
import { DEVICE_PATH } from '../src/protocol/device-api.ts';
import { stoppedAfterTest } from './support/linked-commands.ts';
import { parley, scratchFolder, startHubProcess } from './support/processes.ts';
import { expectFailure } from './support/scenes.ts';
import { scanText, shownOnTerminal } from './support/terminal.ts';
import { createWorld } from './support/world.ts';

test.runIf(process.platform === 'linux')('a terminal is shown the join QR code, and it can be had again', async () => {
  const data = scratchFolder();
  const args = ['hub', '--port', '0', '--data', data, '--url', 'https://parley.example.org', '--join-code', 'rowan'];
  const shown = await shownOnTerminal(args, 'by invite');
  expect(await scanText(shown)).toBe('https://parley.example.org/#join=rowan');
  expect(shown).toContain('"msg":"stopped"');
  const again = await parley(['hub', '--data', data, 'join-link']);
  expect(await scanText(again.stdout)).toBe('https://parley.example.org/#join=rowan');
  expectFailure(await parley(['hub', 'join-link', '--data', scratchFolder(), '--json']), 'no-hub-data', '--config');
});

test('a second hub on one folder is refused, until the first dies', async () => {
  const first = stoppedAfterTest(await startHubProcess());
  expectFailure(await parley(['hub', '--json', '--port', '0', '--data', first.data]), 'data-in-use', first.data);
  await first.stop('SIGKILL');
  const second = stoppedAfterTest(await startHubProcess({ data: first.data }));
  expect((await fetch(`${second.url}/healthz`)).status).toBe(200);
});

async function halfSent(url: string) {
  const upload = request(url + CHECKUP_PATH, { method: 'POST', headers: { expect: '100-continue' } });
  upload.flushHeaders();
  await once(upload, 'continue');
  upload.write('half');
  return upload;
}

test('on SIGTERM the hub takes nothing new, finishes a request under way and says goodbye to sockets', async () => {
  const hub = stoppedAfterTest(await startHubProcess());
  const socket = new WebSocket(hub.url.replace('http', 'ws') + DEVICE_PATH);
  const [upload] = await Promise.all([halfSent(hub.url), once(socket, 'message')]);
  const stopped = hub.stop();
  expect((await once(socket, 'close'))[0]).toBe(1001);
  await expect(fetch(`${hub.url}/healthz`)).rejects.toThrow('fetch failed');
  const [response] = (await once(upload.end('more'), 'response')) as [IncomingMessage];
  expect(await json(response)).toMatchObject({ bytes: 8 });
  await stopped;
  expect(hub.output()).toContain('"msg":"stopped"');
});

test('a request that never ends is cut off when its grace is over', async () => {
  const hub = await createWorld().hub();
  const cut = once(await halfSent(hub.url), 'error');
  await hub.close(50);
  expect(await cut).toMatchObject([{ code: 'ECONNRESET' }]);
});

test('/healthz fails when storage does', async () => {
  const storage = openSqliteStorage(scratchFolder(), Date.now);
  const hub = await createWorld().hub({
    log: createLog('silent'),
    storage: { ...storage, close: async () => undefined },
  });
  await storage.close();
  expect((await fetch(`${hub.url}/healthz`)).status).toBe(503);
});
