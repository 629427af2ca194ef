import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { AgentCard, generateAgentCardSignature, verifyAgentCardSignature } from '@a2a-js/sdk';
import { exportJWK, generateKeyPair, type JWK } from 'jose';
import { expect, test } from 'vitest';
import * as z from 'zod';
import { storedCardSigner } from '../src/hub/a2a/cards/signing.ts';
import { declaredProfile } from '../src/hub/operator.ts';
import { CARD_PATH, RU_PROFILE_EXTENSION, TRUSTED_PERSONS_EXTENSION } from '../src/protocol/a2a.ts';
import { openSqliteStorage } from '../src/hub/storage/sqlite.ts';
import { startMockPeer, type MockPeer } from './support/mock-peer.ts';
import { TEST_OPERATOR } from './support/operator.ts';
import { annaAtHub, invitedCaller, reasonOf } from './support/plain-caller.ts';
import { freePort, parley, scratchFolder } from './support/processes.ts';
import { recordedExchange } from './support/recorded-exchange.ts';
import { expectFailure } from './support/scenes.ts';
import { createWorld, settle } from './support/world.ts';

const CARD = `/${CARD_PATH}`;
const KEYS = '/.well-known/jwks.json';
const getJson = async <T>(url: string) => (await (await fetch(url)).json()) as T;

function operatorWithPassportAt({ url, documents }: MockPeer) {
  const passport = { id: TEST_OPERATOR.profile.passport.id, url: `${url}/passport` };
  documents['/passport'] = { id: passport.id };
  return { ...TEST_OPERATOR, profile: { ...TEST_OPERATOR.profile, passport } };
}

async function signWithSdk(peer: MockPeer, keysAt = peer): Promise<void> {
  const { privateKey, publicKey } = await generateKeyPair('EdDSA');
  const sign = generateAgentCardSignature(privateKey, { alg: 'EdDSA', typ: 'JOSE', kid: 'k', jku: keysAt.url + KEYS });
  peer.documents[CARD] = { ...peer.card, signatures: (await sign(AgentCard.fromJSON(peer.card))).signatures };
  keysAt.documents[KEYS] = { keys: [{ ...(await exportJWK(publicKey)), kid: 'k' }] };
}

async function withProfiledPeer() {
  const [peer, elsewhere] = [await startMockPeer(), await startMockPeer()];
  const params = declaredProfile({ operator: operatorWithPassportAt(peer) })!;
  peer.card.capabilities.extensions.push({ uri: RU_PROFILE_EXTENSION, params });
  const { anna } = await annaAtHub({ allowedHosts: [peer.host, elsewhere.host] });
  return { anna, peer, elsewhere, params, look: async () => (await anna.lookUpInvite(peer.invite)).offer?.card };
}

test('a card declares the profile with the hub’s own retention, and the SDK verifies its Russian text', async () => {
  const { anna } = await annaAtHub({ config: { operator: TEST_OPERATOR, taskRetentionDays: 45 } });
  const card = await getJson<AgentCard>((await invitedCaller(anna)).url + CARD_PATH);
  expect(card.capabilities?.extensions.slice(0, 2)).toMatchObject([
    { uri: TRUSTED_PERSONS_EXTENSION },
    { uri: RU_PROFILE_EXTENSION, params: { principal: 'person', data: { retentionDays: 45 } } },
  ]);
  expect(JSON.stringify(card)).not.toContain('Anna');
  const verify = verifyAgentCardSignature(async (_kid, jku) => (await getJson<{ keys: JWK[] }>(jku!)).keys[0]!);
  await expect(verify(card)).resolves.toBeUndefined();
});

test('a family’s hub gives a name and a contact, and an unconfigured one gives nothing', async () => {
  const operator = { name: 'Наша семья', contact: 'family@example.org' };
  const [family, bare] = [await annaAtHub({ config: { operator } }), await annaAtHub()];
  expect(await family.anna.operator()).toMatchObject({ operator, profile: 'none' });
  expect((await bare.anna.operator()).operator).toBeUndefined();
  expect(await getJson((await invitedCaller(bare.anna)).url + CARD_PATH)).not.toHaveProperty('provider');
});

test.each([
  [{ inn: '1234567890' }, '"operator.profile.inn" is missing or wrong'],
  [{ ogrn: '0000000000000' }, '"operator.profile.ogrn" is missing or wrong'],
  [{ retentionDays: 1 }, '"operator.profile.retentionDays" is not a setting'],
])('a hub does not start with %o', async (change, words) => {
  const folder = scratchFolder();
  const operator = { ...TEST_OPERATOR, profile: { ...TEST_OPERATOR.profile, ...change } };
  writeFileSync(join(folder, 'hub.json'), JSON.stringify({ operator }));
  const args = ['hub', '--json', '--port', '0', '--data', folder, '--config', join(folder, 'hub.json')];
  expectFailure(await parley(args), 'usage', words, 2);
});

test('checked, only declared and failed are told apart, and a failure stops the link both ways', async () => {
  const { anna, peer, elsewhere, params, look } = await withProfiledPeer();
  expect(await look()).toMatchObject({
    signature: 'declared',
    operator: params.operator,
    identifiesAsAI: true,
    data: { residency: 'RU', retentionDays: 30 },
    maxLevel: 3,
    rules: params.rules,
    registry: params.registry,
    passport: { status: 'not-checked' },
  });
  await signWithSdk(peer, elsewhere);
  expect((await look())?.signature).toBe('declared');
  await signWithSdk(peer);
  expect((await look())?.signature).toBe('checked');

  // By the specification's rules, which keep the empty `skills` that the SDK drops.
  const storage = openSqliteStorage(scratchFolder(), Date.now);
  const signer = await storedCardSigner(storage.records).finally(() => storage.close());
  Object.assign(peer.documents, { [CARD]: await signer.sign(peer.card, peer.url + KEYS), [KEYS]: signer.jwks });
  expect((await look())?.signature).toBe('checked');

  params.data.residency = 'KZ';
  expect((await look())?.signature).toBe('failed');
  await expect(anna.join(peer.invite)).rejects.toMatchObject({ code: 'card-signature-failed' });
  const caller = await invitedCaller(anna);
  expect(reasonOf(await caller.ask({}, { metadata: { agentCard: peer.cardUrl } }))).toBe('card-signature-failed');
  await anna.sync();
  expect([await anna.people(), peer.calls]).toEqual([[], []]);
  expect(await anna.news()).toMatchObject([{ refused: 'card-signature-failed' }]);
});

test('a passport is looked for, and stops the link only if it says suspended or revoked', async () => {
  const { anna, peer, params, look } = await withProfiledPeer();
  const { id } = params.passport;
  const files = {
    missing: undefined,
    mismatch: { id: 'AP-2026-000001' },
    suspended: { id, status: 'suspended' },
    revoked: { паспорт: { номер: id, статус: 'Отозван' } },
  };
  for (const [status, file] of Object.entries(files)) {
    peer.documents['/passport'] = file;
    const { offer } = await anna.lookUpInvite(peer.invite);
    const refusal = /suspended|revoked/.test(status) ? `passport-${status}` : undefined;
    expect([offer?.card?.passport?.status, offer?.refusal]).toEqual([status, refusal]);
  }
  await expect(anna.join(peer.invite)).rejects.toMatchObject({ code: 'passport-revoked' });
  params.operator.inn = '1234567890';
  expect(await look()).toMatchObject({ profile: 'invalid', invalidField: 'operator.inn' });
});

test('on a sealed link each side sees who runs the other’s hub, and a Parley invite is never joined in plain', async () => {
  const [world, passports] = [createWorld(), await startMockPeer()];
  const ports = await Promise.all([freePort(), freePort()]);
  const allowedHosts = [passports.host, ...ports.map((port) => `127.0.0.1:${port}`)];
  const operator = operatorWithPassportAt(passports);
  const anna = await world.person(await world.hub({ port: ports[0], allowedHosts }), 'Anna');
  const boris = await world.person(await world.hub({ port: ports[1], allowedHosts, config: { operator } }), 'Boris');
  const { invite } = await invitedCaller(anna);
  await expect(boris.join(invite.replace('#p1', '#q1'))).rejects.toMatchObject({ code: 'invite-mistyped' });
  await boris.join(invite);
  await settle(boris, anna);
  expect(await boris.people()).toMatchObject([{ sealed: true, card: { signature: 'checked', profile: 'none' } }]);
  const card = { signature: 'checked', operator: { name: operator.name } };
  expect(await anna.pending()).toMatchObject([{ shown: { sealed: true, card } }]);

  passports.documents['/passport'] = { status: 'revoked' };
  await boris.join((await invitedCaller(anna)).invite);
  await settle(boris, anna);
  expect((await boris.people())[1]).toMatchObject({ state: 'declined', ended: { reason: 'passport-revoked' } });
});

test('the served schemas take the draft’s messages and our profile, and refuse broken ones', async () => {
  const { hub } = await annaAtHub();
  const accepts = async (path: string, value: unknown) =>
    z.fromJSONSchema(await getJson(`${hub.url}/ext/${path}`)).safeParse(value).success;
  const exchange = recordedExchange();
  for (const message of Object.values(exchange))
    expect(await accepts('trusted-persons/v0.1/schema.json', message)).toBe(true);
  expect(await accepts('trusted-persons/v0.1/schema.json', { ...exchange.query, to: 'soon' })).toBe(false);
  const profile = declaredProfile({ operator: TEST_OPERATOR });
  expect(await accepts('ru-profile/v0.1/schema.json', profile)).toBe(true);
  expect(await accepts('ru-profile/v0.1/schema.json', { ...profile, disclosure: { identifiesAsAI: false } })).toBe(
    false,
  );
  expect(await accepts('sealed/v1/schema.json', { kind: 'parley.taken' })).toBe(true);
  expect(await accepts('sealed/v1/messages.json', { kind: 'tp.link.revoke' })).toBe(false);
});
