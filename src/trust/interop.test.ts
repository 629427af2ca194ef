import { existsSync, readFileSync } from 'node:fs';
import { Ed25519Signature2020 } from '@digitalbazaar/ed25519-signature-2020';
import { base58 } from '@scure/base';
import { describe, expect, test } from 'vitest';
import { toBase64 } from '../protocol/bytes.ts';
import { withProof, type Json } from '../protocol/data-integrity.ts';
import { formatTime } from '../time/rfc3339.ts';
import { createChecker } from './check.ts';
import { CREDENTIALS_V1, CREDENTIALS_V2, TRUST_CONTEXT_URL } from './context.ts';
import { theirs } from './testing/digital-bazaar.js';
import { signStatusList } from './status-list.ts';
import { FIRM, party } from './testing/parties.ts';

const FOLDER = '../shared/data/vectors/vc-di-eddsa';
const vector = (path: string) => JSON.parse(readFileSync(`${FOLDER}/${path}.json`, 'utf8')) as Json;
const [anchor, shop] = [party('anchor'), party('shop')];
const STATUS = { url: 'https://hub.example/list', index: 12_345 };

async function problemOf(credential: Json, list?: Json): Promise<string | undefined> {
  const held = list ? [{ url: STATUS.url, credential: list, fetchedAt: formatTime(Date.now()) }] : [];
  const [checked] = await createChecker([{ ...anchor.anchor, did: anchor.subject.id }], held, Date.now())([credential]);
  return checked?.problem;
}

describe.skipIf(!existsSync(FOLDER))(`W3C vectors (skipped without ${FOLDER})`, () => {
  test('eddsa-jcs-2022: signing gives the published credential', () => {
    const { publicKeyMultibase, privateKeyMultibase } = vector('keyPair') as Record<string, string>;
    const key = {
      did: `did:key:${publicKeyMultibase}`,
      secret: toBase64(base58.decode(privateKeyMultibase!.slice(1)).subarray(2)),
    };
    expect(withProof(vector('unsigned'), key, Date.parse('2023-02-24T23:36:38Z'))).toEqual(
      vector('eddsa-jcs-2022/signedJCS'),
    );
  });

  test.each(['eddsa-jcs-2022/signedJCS', 'Ed25519Signature2020/signedEdSig'])(
    '%s verifies, unless altered',
    async (path) => {
      expect(await problemOf(vector(path))).toBeUndefined();
      expect(await problemOf({ ...vector(path), name: 'Another' })).toBe('bad-signature');
    },
  );
});

describe("with Digital Bazaar's library", () => {
  const library = theirs(anchor.keys.signing);
  const { proof: _, ...unsigned } = anchor.issue(shop, { claims: FIRM, status: STATUS });
  const in2020 = { ...unsigned, '@context': [CREDENTIALS_V2, TRUST_CONTEXT_URL, Ed25519Signature2020.CONTEXT_URL] };

  test('it verifies ours, and reads our status list', async () => {
    const credential = anchor.issue(shop, { claims: FIRM, status: STATUS });
    const list = (revoked: number[]) => signStatusList(STATUS.url, revoked, anchor.keys.signing, Date.now());
    expect(await library.verify(credential, list([12_344, 12_346]))).toEqual({ verified: true, revoked: false });
    expect(await library.verify(credential, list([12_345]))).toEqual({ verified: true, revoked: true });
    expect(await library.verify({ ...credential, validUntil: '2999-01-01T00:00:00Z' }, list([]))).toMatchObject({
      verified: false,
    });
  });

  test.each([
    ['eddsa-jcs-2022', unsigned],
    ['Ed25519Signature2020', in2020],
  ])('we verify its %s, and read its status list', async (suite, draft) => {
    const credential = await library.issue(suite, draft);
    const list = (revoked: number) => library.statusList(suite, STATUS.url, revoked);
    expect(await problemOf(credential, await list(12_346))).toBeUndefined();
    expect(await problemOf(credential, await list(12_345))).toBe('revoked');
    expect(await problemOf({ ...credential, credentialSubject: { ...shop.subject, ...FIRM, legalName: 'X' } })).toBe(
      'bad-signature',
    );
  });

  test("a version 1.1 credential from a did:aip verifies by the anchor's pinned key, and by no other", async () => {
    const draft = {
      '@context': [CREDENTIALS_V1, TRUST_CONTEXT_URL, Ed25519Signature2020.CONTEXT_URL],
      type: ['VerifiableCredential', 'OrganizationVerification'],
      issuanceDate: '2025-01-01T00:00:00Z',
      credentialSubject: { ...shop.subject, ...FIRM, verified: true },
    };
    const from = (issuer: string, signer = library) =>
      signer.issue('Ed25519Signature2020', { ...draft, issuer }, `${issuer}#key-1`);
    expect(await problemOf(await from(anchor.subject.id))).toBeUndefined();
    expect(await problemOf(await from(anchor.subject.id, theirs(shop.keys.signing)))).toBe('bad-signature');
    expect(await problemOf(await from('did:aip:hub.example:unknown'))).toBe('unknown-key');
  });

  test('a holder cannot hide an expiry by spelling it as an IRI, though the signature still holds', async () => {
    const { credentialStatus: _, ...draft } = in2020 as Json;
    const { validUntil, ...rest } = await library.issue('Ed25519Signature2020', draft);
    const value = { '@value': validUntil, '@type': 'http://www.w3.org/2001/XMLSchema#dateTime' };
    const respelled = { ...rest, 'https://www.w3.org/2018/credentials#validUntil': value };
    expect(await library.verify(respelled)).toMatchObject({ verified: true });
    expect(await problemOf(respelled)).toBe('unsupported');
  });
});
