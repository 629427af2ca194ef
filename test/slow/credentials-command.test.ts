import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import type { Json } from '../../src/protocol/data-integrity.ts';
import { publishPage } from '../../src/protocol/public/directory-client.ts';
import { formatHandle } from '../../src/protocol/public/handle.ts';
import { DAY } from '../../src/time/units.ts';
import { CREDENTIALS_V2, TRUST_CONTEXT_URL } from '../../src/trust/context.ts';
import { theirs } from '../../src/trust/testing/digital-bazaar.js';
import { FIRM, party, type Party } from '../../src/trust/testing/parties.ts';
import { freePort, parley, scratchFolder } from '../support/processes.ts';
import { createWorld } from '../support/world.ts';

const CODE = 'a-long-claim-code';

async function run(...args: string[]): Promise<Json> {
  const { exitCode, stdout } = await parley([...args, '--json']);
  return { exitCode, ...(JSON.parse(stdout) as Json) };
}

function saved(content: unknown): string {
  const file = join(scratchFolder(), 'file.json');
  writeFileSync(file, typeof content === 'string' ? content : JSON.stringify(content));
  return file;
}

test('an anchor issues a credential and revokes it, and the score on another hub follows', async () => {
  const [world, port, folder, out] = [
    createWorld(),
    await freePort(),
    scratchFolder(),
    join(scratchFolder(), 'shop.json'),
  ];
  const issuer = (...args: string[]) => run(...args, '--issuer', folder);
  const { key } = await issuer('issuer', 'create', '--name', 'Chamber', '--hub', `http://127.0.0.1:${port}`);
  expect(statSync(join(folder, 'issuer.json')).mode & 0o077).toBe(0);
  const anchors = [{ name: 'Chamber', key: key as string }];
  const home = await world.hub({ port, config: { directory: { handles: { shop: { code: CODE } }, anchors } } });
  const other = await world.hub({ allowedHosts: [`127.0.0.1:${port}`], config: { directory: { anchors } } });
  const shop = party('shop', home.url);
  const handle = formatHandle(shop.handle);
  await publishPage(fetch, { ...shop, claimCode: CODE }, world.now());

  const issue = (inn: string) =>
    issuer('credential', 'issue', handle, '--legal-name', FIRM.legalName, '--inn', inn, '--out', out);
  expect(await issue('9900000018')).toMatchObject({ exitCode: 1, error: { code: 'bad-number' } });
  expect(await issue(FIRM.inn)).toMatchObject({ exitCode: 0, key: shop.subject.key, published: true });
  await publishPage(fetch, { ...shop, credentials: [JSON.parse(readFileSync(out, 'utf8')) as Json] }, world.now());
  const mine = ['--anchors', join(folder, 'anchors.json')];
  expect(
    await Promise.all([
      run('resolve', handle, '--hub', other.url),
      run('trust', handle, '--hub', other.url),
      run('trust', handle),
      run('credential', 'verify', out, ...mine),
    ]),
  ).toMatchObject([
    { did: shop.subject.id, signingKey: shop.subject.key, endpoint: shop.relay },
    { score: 0.6, reasons: [{ code: 'verified', anchor: 'Chamber' }] },
    { score: 0, reasons: [{ code: 'no-anchors' }] },
    { exitCode: 0, valid: true, trusted: true },
  ]);

  expect(await issuer('credential', 'revoke', out)).toMatchObject({ exitCode: 0, published: true });
  world.skip(31_000);
  expect(
    await Promise.all([
      run('trust', handle, '--hub', other.url),
      run('credential', 'verify', out),
      issuer('issuer', 'show'),
    ]),
  ).toMatchObject([
    { score: 0, credentials: [{ objection: 'revoked' }] },
    { exitCode: 1, valid: false, reason: 'revoked' },
    { issued: [{ subject: shop.subject.id, revoked: true }] },
  ]);
}, 60_000);

test('an altered, expired or self-issued credential, and a ring, earn nothing across hubs', async () => {
  const [world, anchor] = [createWorld(), party('anchor')];
  const names = ['honest', 'altered', 'expired', 'selfish', 'ring-a', 'ring-b'];
  const home = await world.hub({
    config: { directory: { handles: Object.fromEntries(names.map((name) => [name, { code: CODE }])) } },
  });
  const other = await world.hub({
    allowedHosts: [`127.0.0.1:${home.port}`],
    config: { directory: { anchors: [anchor.anchor] } },
  });
  const agents = names.map((name) => party(name, home.url));
  const [honest, altered, expired, selfish, a, b] = agents as [Party, Party, Party, Party, Party, Party];
  const ring = (['OrganizationVerification', 'IssuerAccreditation', 'Endorsement'] as const).flatMap((kind) => [
    a.issue(b, { kind }),
    b.issue(a, { kind }),
  ]);
  const pages = [
    [anchor.issue(honest)],
    [{ ...anchor.issue(honest), credentialSubject: altered.subject }],
    [anchor.issue(expired, { validDays: 1 }, Date.now() - 2 * DAY)],
    [selfish.issue(selfish)],
    ring,
    ring,
  ];
  const reports = await Promise.all(
    agents.map(async (agent, index) => {
      await publishPage(fetch, { ...agent, claimCode: CODE, credentials: pages[index] }, world.now());
      return run('trust', formatHandle(agent.handle), '--hub', other.url);
    }),
  );
  const nothing = (objection: string, count = 1) => ({
    score: 0,
    credentials: Array<unknown>(count).fill({ objection }),
  });
  const inRing = nothing('untrusted-issuer', 3);
  expect(reports).toMatchObject([
    { score: 0.6 },
    nothing('bad-signature'),
    nothing('expired'),
    nothing('self-issued'),
    inRing,
    inRing,
  ]);
}, 60_000);

test('`verify` checks credentials offline, and says apart whether the issuer is trusted', async () => {
  const [anchor, shop] = [party('anchor'), party('shop')];
  const credential = anchor.issue(shop, { claims: FIRM });
  const { proof: _, ...draft } = credential;
  const contexts = [CREDENTIALS_V2, TRUST_CONTEXT_URL, 'https://w3id.org/security/suites/ed25519-2020/v1'];
  const older = await theirs(anchor.keys.signing).issue('Ed25519Signature2020', { ...draft, '@context': contexts });
  expect(
    await Promise.all([
      run('verify', saved(`\ufeff${JSON.stringify(credential)}\r\n`)),
      run('verify', saved(older), '--anchors', saved({ anchors: [anchor.anchor] })),
      run('verify', saved({ ...credential, validUntil: '2999-01-01T00:00:00Z' })),
      run('verify', saved('{"cut')),
    ]),
  ).toMatchObject([
    { exitCode: 0, valid: true, trusted: false },
    { exitCode: 0, valid: true, trusted: true, anchor: 'anchor' },
    { exitCode: 1, valid: false, reason: 'bad-signature' },
    { exitCode: 1, error: { code: 'unreadable' } },
  ]);
}, 60_000);

test("`verify` checks a personal agent's card against its operator's keys", async () => {
  const world = createWorld();
  const hub = await world.hub();
  const anna = await world.person(hub, 'Anna');
  const { link } = await anna.createInvite();
  await anna.sync();
  const card = (await (await fetch(link.replace(/#.*/, '.well-known/agent-card.json'))).json()) as Json;
  const keys = ['--keys', saved(await (await fetch(`${hub.url}/.well-known/jwks.json`)).json())];
  expect(
    await Promise.all([
      run('verify', saved(card), ...keys),
      run('verify', saved({ ...card, name: 'X' }), ...keys),
      run('verify', saved(card)),
    ]),
  ).toMatchObject([
    { exitCode: 0, valid: true },
    { exitCode: 1, reason: 'bad-signature' },
    { exitCode: 1, reason: 'unknown-key' },
  ]);
}, 60_000);
