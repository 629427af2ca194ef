import { execSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:https';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import type { HubOptions } from '../../src/hub/options.ts';
import { MINUTE } from '../../src/time/units.ts';
import { caddyUrl, startCaddy } from '../support/caddy.ts';
import { doctor } from '../support/doctor.ts';
import { freePort, PARLEY, scratchFolder } from '../support/processes.ts';
import { createWorld } from '../support/world.ts';

const PROXY = 'reverse_proxy 127.0.0.1:8787';

/** A sound hub behind the shipped Caddyfile, but for the one fault. */
async function setUp(options: Partial<HubOptions> = {}, site = PROXY) {
  const port = await freePort();
  const hub = await createWorld().hub({
    url: caddyUrl(port),
    appFolder: join(dirname(PARLEY), '../app'),
    pushSubject: 'mailto:operator@example.org',
    config: { trustProxy: ['loopback'] },
    ...options,
  });
  const caddy = await startCaddy(port, hub.port, (caddyfile) => caddyfile.replace(PROXY, site));
  onTestFinished(() => caddy.stop());
  return { hub, caddy, examine: (url = caddy.url) => doctor(url, caddy.rootFile) };
}

const fault = (name: string, words: string) => ({ exitCode: 1, failed: [name], said: expect.stringContaining(words) });

test.each([
  ['drops WebSockets', `request_header -Upgrade\n${PROXY}`, 'websocket', 'Upgrade'],
  ['takes only 1 MB', `request_body {\nmax_size 1MiB\n}\n${PROXY}`, 'uploads', 'max_size'],
  ['hides the caller', `${PROXY} {\nheader_up -X-Forwarded-For\n}`, 'callers', 'set X-Forwarded-For'],
  ['passes only the API', `@api path /api/* /healthz\nreverse_proxy @api 127.0.0.1:8787`, 'app', 'every path'],
  ['passes only GET', `@post method POST\nrespond @post 405\n${PROXY}`, 'address', 'every path and method'],
  ['asks for a password', 'respond 401', 'hub', 'password'],
  ['redirects', 'redir * /elsewhere', 'hub', 'redirects'],
  ['serves another site', 'respond Welcome', 'hub', 'not a Parley hub'],
])('a proxy that %s', async (_, site, name, words) => {
  expect(await (await setUp({}, site)).examine()).toEqual(fault(name, words));
});

test.each<[string, Partial<HubOptions>, string, string]>([
  ['was not given its address', { url: undefined }, 'address', '--url https://localhost:'],
  ['has no push contact', { pushSubject: undefined }, 'push', '--push-subject'],
  ['has no app', { appFolder: undefined }, 'app', 'npm run build'],
  ['does not trust its proxy', { config: {} }, 'callers', '--trust-proxy'],
  ['runs fast', { now: () => Date.now() + 3 * MINUTE }, 'clock', '180 s ahead'],
  ['runs slow', { now: () => Date.now() - 3 * MINUTE }, 'clock', '180 s behind'],
])('a hub that %s', async (_, options, name, words) => {
  expect(await (await setUp(options)).examine()).toEqual(fault(name, words));
});

test('a sound set-up passes, until it is reached wrongly or a part of it stops', async () => {
  const { hub, caddy, examine } = await setUp();
  expect(await examine(caddy.url.replace('https://', ''))).toMatchObject({ exitCode: 0, failed: [] });
  expect(await doctor(caddy.url)).toEqual(fault('https', 'not one that phones trust'));
  expect(await examine(caddy.url.replace('localhost', '127.0.0.1'))).toEqual(fault('https', 'has no certificate'));
  expect(await examine(`https://127.0.0.1:${hub.port}`)).toEqual(fault('https', 'does not speak HTTPS'));
  await hub.close();
  expect(await examine()).toEqual(fault('hub', 'Start the hub'));
  await caddy.stop();
  expect(await examine()).toEqual(fault('https', 'Start the proxy'));
});

const stamp = (days: number) =>
  `${new Date(Date.now() + days * 1440 * MINUTE).toISOString().replace(/\D/g, '').slice(0, 14)}Z`;

test.each([
  ['localhost', -90, -1, 'https failed: The certificate has expired'],
  ['localhost', 1, 90, 'https failed: The certificate is not valid yet'],
  ['localhost', -87, 3, 'should have been renewed'],
  ['other.example.org', -1, 89, 'https failed: The certificate is not for localhost'],
])('a certificate for %s from day %d to day %d', async (name, from, to, words) => {
  const cwd = scratchFolder();
  const authority = '[ca]\ndefault_ca=x\n[x]\ndatabase=index\nserial=serial\npolicy=p\n[p]\ncommonName=supplied';
  execSync(
    `printf '${authority}' > ca.cnf && touch index && echo 01 > serial &&
     openssl req -new -newkey rsa:2048 -nodes -keyout key.pem -subj /CN=${name} -out request.pem &&
     openssl ca -batch -config ca.cnf -selfsign -keyfile key.pem -in request.pem -md sha256 -outdir . -notext \
       -startdate ${stamp(from)} -enddate ${stamp(to)} -out cert.pem`,
    { cwd, stdio: 'pipe' },
  );
  const [key, cert] = ['key.pem', 'cert.pem'].map((file) => readFileSync(join(cwd, file)));
  const port = await freePort();
  const server = createServer({ key, cert }, (_, response) => response.end()).listen(port, '127.0.0.1');
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  expect((await doctor(`https://localhost:${port}`, join(cwd, 'cert.pem'))).said).toContain(words);
});
