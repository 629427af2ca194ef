import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { createHttpClient } from './http-client.ts';

async function mock(listener: RequestListener = (_request, response) => void response.end('hello')) {
  const server = createServer(listener);
  let connections = 0;
  server.on('connection', () => connections++);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const { port } = server.address() as AddressInfo;
  return { port, host: `127.0.0.1:${port}`, connections: () => connections };
}

function getterAllowing(...hosts: string[]) {
  const client = createHttpClient(hosts);
  onTestFinished(async () => {
    await client.close();
  });
  return (url: string, limits = {}) => client.fetch(url, { method: 'GET', maxBytes: 1000, timeout: 20_000, ...limits });
}

const redirectingToQuery: RequestListener = ({ url = '' }, response) =>
  void response.writeHead(307, { location: decodeURIComponent(url.split('?')[1] ?? '/') }).end();

test.each([
  'http://127.0.0.1',
  'https://127.0.0.1',
  'https://localhost',
  'https://2130706433',
  'https://[::ffff:127.0.0.1]',
])('%s is never connected to, directly or through a redirect from an allowed host', async (origin) => {
  const [forbidden, allowed] = [await mock(), await mock(redirectingToQuery)];
  const get = getterAllowing(allowed.host);
  const target = `${origin}:${forbidden.port}/`;
  for (const url of [target, `http://${allowed.host}/?${encodeURIComponent(target)}`]) {
    await expect(get(url)).rejects.toMatchObject({ code: 'blocked-host' });
  }
  expect([forbidden.connections(), allowed.connections()]).toEqual([0, 1]);
});

test('a redirect between allowed hosts is followed, but not for ever', async () => {
  const [target, first] = [await mock(), await mock(redirectingToQuery)];
  const get = getterAllowing(first.host, target.host);
  expect((await get(`http://${first.host}/?http://${target.host}/`)).body.toString()).toBe('hello');
  await expect(get(`http://${first.host}/`)).rejects.toMatchObject({ code: 'too-many-redirects' });
});

test('an answer that is too large or never ends is given up', async () => {
  const [talker, staller] = [await mock(), await mock((_request, response) => void response.write('h'))];
  const get = getterAllowing(talker.host, staller.host);
  await expect(get(`http://${talker.host}/`, { maxBytes: 4 })).rejects.toMatchObject({ code: 'too-large' });
  await expect(get(`http://${staller.host}/`, { timeout: 50 })).rejects.toMatchObject({ name: 'TimeoutError' });
});
