import { expect, test, vi } from 'vitest';
import type { Json } from '../protocol/data-integrity.ts';
import type { Reference } from '../protocol/public/directory-api.ts';
import { signPage } from '../protocol/public/directory-page.ts';
import { assess } from './assess.ts';
import { CREDENTIALS_V2 } from './context.ts';
import { parseCredential } from './credential.ts';
import { issueReceipt } from './issue.ts';
import { checkProof } from './signer.ts';
import { party } from './testing/parties.ts';

const [anchor, shop, stranger] = [party('anchor'), party('shop'), party('stranger')];

/** Claims the suite that needs canonicalising, with no real signature. */
const junk = (issuer: string, credentialSubject: Json): Json => ({
  '@context': [CREDENTIALS_V2, 'https://w3id.org/security/suites/ed25519-2020/v1'],
  type: ['VerifiableCredential'],
  issuer,
  credentialSubject,
  proof: {
    type: 'Ed25519Signature2020',
    verificationMethod: `${issuer}#key`,
    proofPurpose: 'assertionMethod',
    proofValue: `z${'2'.repeat(87)}`,
  },
});

async function assessed(credentials: Json[], references: Reference[] = []) {
  const proofs = vi.fn<typeof checkProof>(checkProof);
  const view = { page: signPage({ ...shop, credentials }, Date.now()), references, statusLists: [] };
  const assessment = await assess(view, [{ ...anchor.anchor, did: anchor.subject.id }], Date.now(), proofs);
  return { ...assessment, proofs: proofs.mock.calls.length };
}

const namingKeysFor = (did: string, count: number): Json[] =>
  Array.from({ length: count }, () => junk(did, { id: did, key: party('any').subject.key }));

test('no costly proof is checked for a signer whom no anchor leads to', async () => {
  const { score, proofs, credentials } = await assessed(namingKeysFor('did:x:y', 16));
  expect([score, proofs, credentials[0]?.objection]).toEqual([0, 0, 'untrusted-issuer']);
});

test("a stranger's references cost no proof at all", async () => {
  const receipts = [issueReceipt(stranger.keys.signing, shop.subject, 1, Date.now())];
  const references = [{ receipts, credentials: [stranger.issue(stranger), ...namingKeysFor('did:x:y', 3)] }];
  expect(await assessed([anchor.issue(shop)], references)).toMatchObject({ score: 0.6, proofs: 1 });
});

test('one key is tried for a DID, however many are named', async () => {
  expect(await assessed(namingKeysFor(anchor.subject.id, 4))).toMatchObject({ score: 0, proofs: 4 });
});

test('a credential with too many nodes, values or contexts is not canonicalised', async () => {
  const verdict = (subject: Json, more?: Json) =>
    checkProof(anchor.subject.key, parseCredential({ ...junk(anchor.subject.key, subject), ...more })!);
  expect(await verdict({ name: [{}] })).toBe('bad-signature');
  expect(await verdict({ name: Array.from({ length: 40 }, () => ({})) })).toBe('unsupported');
  expect(await verdict({ name: Array.from({ length: 300 }, (_, at) => at) })).toBe('unsupported');
  expect(await verdict({}, { '@context': [CREDENTIALS_V2, CREDENTIALS_V2] })).toBe('unsupported');
});
