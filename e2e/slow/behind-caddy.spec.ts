import { execFileSync, spawnSync } from 'node:child_process';
import { createHash, X509Certificate } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Agent, request } from 'undici';
import { caddyUrl, startCaddy } from '../../test/support/caddy.ts';
import { doctor } from '../../test/support/doctor.ts';
import { freePort, parley, scratchFolder } from '../../test/support/processes.ts';
import { scanText } from '../../test/support/terminal.ts';
import { expect, test as base, type Stage } from '../support/fixtures.ts';
import { button, inviteLink, link, start } from '../support/steps.ts';

const UNIT = 'deploy/parley.service';

/** The hub as the unit starts it, with the shipped settings, behind the shipped Caddyfile. */
async function deploy(stage: Stage, more: string[], edit?: (caddyfile: string) => string) {
  const [port, credentials] = [await freePort(), scratchFolder()];
  const settings = readFileSync('deploy/hub.yaml', 'utf8').replace('https://parley.example.org', caddyUrl(port));
  writeFileSync(join(credentials, 'hub.yaml'), settings);
  const unitsArgs = /^ExecStart=.* parley hub (.*)$/m.exec(readFileSync(UNIT, 'utf8'))?.[1] ?? '';
  const hub = await stage.hub({
    args: [...unitsArgs.replace('${CREDENTIALS_DIRECTORY}', credentials).split(' '), ...more],
  });
  const caddy = await startCaddy(port, hub.port, edit);
  async function statusFor(localAddress: string, path: string, headers = {}): Promise<number> {
    const dispatcher = new Agent({ localAddress, connect: { ca: readFileSync(caddy.rootFile), family: 4 } });
    const { statusCode, body } = await request(caddy.url + path, { dispatcher, headers });
    await body.dump();
    await dispatcher.close();
    return statusCode;
  }
  return { hub, caddy, statusFor };
}

const test = base.extend<{ deployed: (more?: string[], edit?: (text: string) => string) => ReturnType<typeof deploy> }>(
  {
    async deployed({ stage }, provide) {
      const stops: (() => Promise<void>)[] = [];
      await provide(async (more = [], edit) => {
        const deployment = await deploy(stage, more, edit);
        stops.push(() => deployment.caddy.stop());
        return deployment;
      });
      for (const stop of stops) await stop();
    },
  },
);

test('by the guide, two phones link over HTTPS, and no log names anyone', async ({ stage, deployed }) => {
  // Push services would not take localhost as the contact.
  const { hub, caddy, statusFor } = await deployed(['--push-subject', 'mailto:operator@example.org']);
  expect(await doctor(caddy.url, caddy.rootFile)).toMatchObject({
    exitCode: 0,
    said: expect.not.stringContaining('skipped'),
  });

  const key = new X509Certificate(readFileSync(caddy.intermediateFile)).publicKey.export({
    type: 'spki',
    format: 'der',
  });
  const args = [`--ignore-certificate-errors-spki-list=${createHash('sha256').update(key).digest('base64')}`];
  const joinLink = (await scanText((await parley(['hub', 'join-link', '--data', hub.data])).stdout)) ?? '';
  const anna = await stage.phone(joinLink, { args });
  await start(anna.page, 'Anna');
  await anna.page.evaluate(() => navigator.serviceWorker.ready);
  const invite = await inviteLink(anna.page);
  expect(invite).toContain(`${caddy.url}/a/`);

  const boris = await stage.phone(invite, { args });
  await boris.page.getByLabel('Your name').fill('Boris');
  await button(boris.page, 'Ask to link').click();
  await button(anna.page, 'Accept').click();
  for (const { page } of [anna, boris]) await expect(link(page, 'Find a time')).toBeVisible();

  await hub.stop();
  const { pathname } = new URL(invite);
  expect(await statusFor('127.0.0.9', pathname)).toBe(502);
  await caddy.stop();
  const hubsLog = hub.output().replace(/^\{"url".*$/m, '');
  for (const secret of ['127.0.0.9', 'remote_', pathname.split('/')[2], joinLink.split('=')[1], 'did:key']) {
    expect(caddy.log() + hubsLog).not.toContain(secret);
  }
});

test('without the Caddyfile’s log block, a failed request would be recorded', async ({ deployed }) => {
  const { hub, caddy, statusFor } = await deployed([], (caddyfile) => caddyfile.replace(/exclude .*/, ''));
  await hub.stop();
  await statusFor('127.0.0.9', '/a/someone/');
  await expect.poll(() => caddy.log()).toMatch(/127\.0\.0\.9.*someone/);
});

test('the hub sees each caller’s own address through Caddy, whatever they claim', async ({ deployed }) => {
  const { statusFor } = await deployed(['--limits-requests-per-caller-per-minute', '2']);
  const claiming = (claim: number) => statusFor('127.0.0.9', '/healthz', { 'x-forwarded-for': `203.0.113.${claim}` });
  expect([await claiming(1), await claiming(2), await claiming(3)]).toEqual([200, 200, 429]);
  expect(await statusFor('127.0.0.10', '/healthz')).toBe(200);
});

test('systemd finds no fault in the unit, and little exposure', () => {
  const { status, stderr } = spawnSync('systemd-analyze', ['verify', UNIT], { encoding: 'utf8' });
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  const rating = execFileSync('systemd-analyze', ['security', '--offline=true', UNIT], { encoding: 'utf8' });
  expect(Number(/exposure level .*: ([\d.]+)/.exec(rating)?.[1])).toBeLessThan(2);
});
