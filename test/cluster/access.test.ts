import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { nkeys } from '@nats-io/transport-node';
import { expect, onTestFinished, test } from 'vitest';
import { freePort, parley, scratchFolder } from '../support/processes.ts';
import { restartableHub } from './hubs.ts';
import { createNode } from './nats-cluster.ts';

async function loneServer(config: string): Promise<string> {
  const node = await createNode('lone', { config });
  onTestFinished(node.kill);
  await node.start();
  return node.url;
}

async function expectWorking(...args: string[]): Promise<void> {
  const hub = await restartableHub({ args });
  expect((await fetch(`${hub.url}/healthz`)).status).toBe(200);
  await hub.stop();
}

async function refusalOf(...args: string[]): Promise<string> {
  const { exitCode, stderr } = await parley(['hub', '--port', '0', ...args]);
  expect(exitCode).toBeGreaterThan(0);
  expect(stderr.trim().split('\n')).toHaveLength(1);
  return stderr;
}

test('a password in the URL lets a hub in, and a wrong one is not printed', async () => {
  const url = await loneServer('authorization { user: hub, password: "p@ss/word" }');
  await expectWorking('--nats', url.replace('//', '//hub:p%40ss%2Fword@'));
  expect(await refusalOf('--nats', url.replace('//', '//hub:mistyped@'))).toMatch(/^(?!.*mistyped).*Authorization/i);
  expect(await refusalOf('--nats', url.replace('nats://', 'http://hub:mistyped@'))).toMatch(
    /^(?!.*mistyped).*nats:\/\/host/,
  );
  expect(await refusalOf('--nats', url.replace('//', '//hub:p%40ss%2Fword@'), '--nats-partitions', '3')).toContain(
    'cannot change',
  );
});

test('so does a .creds file', async () => {
  const user = nkeys.createUser();
  const url = await loneServer(`authorization { users: [{ nkey: ${user.getPublicKey()} }] }`);
  const block = (title: string, body: string) => `-----BEGIN ${title}-----\n${body}\n------END ${title}------\n\n`;
  const file = join(scratchFolder(), 'hub.creds');
  writeFileSync(
    file,
    block('NATS USER JWT', 'unused') + block('USER NKEY SEED', Buffer.from(user.getSeed()).toString()),
  );
  await expectWorking('--nats', url, '--nats-credentials', file);
  expect(await refusalOf('--nats', url, '--nats-credentials', `${file}.missing`)).toContain('hub.creds.missing');
});

test('TLS is checked both ways, and tls:// never falls back to plain text', async () => {
  const [cert, key] = [join(scratchFolder(), 'cert.pem'), join(scratchFolder(), 'key.pem')];
  const request = 'req -x509 -newkey rsa:2048 -nodes -subj /CN=nats -addext subjectAltName=IP:127.0.0.1,DNS:localhost';
  execFileSync('openssl', [...request.split(' '), '-out', cert, '-keyout', key], { stdio: 'ignore' });
  const url = await loneServer(`tls { cert_file: "${cert}", key_file: "${key}", ca_file: "${cert}", verify: true }`);
  const own = ['--nats-cert', cert, '--nats-key', key];
  await expectWorking('--nats', url, '--nats-ca', cert, ...own);
  expect(await refusalOf('--nats', url, ...own)).toMatch(/self.signed/);
  expect(await refusalOf('--nats', (await loneServer('')).replace('nats:', 'tls:'))).toMatch(/tls/i);
});

test('a server that is not there is named', async () => {
  const address = `127.0.0.1:${await freePort()}`;
  expect(await refusalOf('--nats', `nats://${address}`)).toContain(`NATS at ${address} cannot be used`);
});
