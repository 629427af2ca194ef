import { decodeProtectedHeader, flattenedVerify, type JWK } from 'jose';
import * as z from 'zod/mini';
import { signedForms } from '../../hub/a2a/cards/canonical.ts';
import { toBase64 } from '../../protocol/bytes.ts';
import type { Json } from '../../protocol/data-integrity.ts';
import { publicKeyOf } from '../../protocol/keys.ts';
import { misuse } from '../failure.ts';
import { readDocument } from './files.ts';
import type { Verdict } from './verdict.ts';

const signaturesSchema = z
  .array(z.object({ protected: z.string(), signature: z.string() }))
  .check(z.minLength(1), z.maxLength(8));
const keySetSchema = z.object({ keys: z.array(z.custom<JWK>((key) => !!key && typeof key === 'object')) });

async function readKeys(file: string): Promise<JWK[]> {
  const set = z.safeParse(keySetSchema, await readDocument(file)).data;
  if (!set) throw misuse(`${file} is not a JWK set.`);
  return set.keys;
}

/** A public agent's card names its `did:key`. Any other needs the keys that its operator publishes, in `keysFile`. */
export async function verifyCard(card: Json, keysFile?: string): Promise<Verdict> {
  const refused = (reason: string, why: string): Verdict => ({ kind: 'card', valid: false, reason, why });
  const signatures = z.safeParse(signaturesSchema, card.signatures).data;
  if (!signatures) return refused('unsigned', 'it has no signature');
  const given = keysFile === undefined ? undefined : await readKeys(keysFile);
  const payloads = [...signedForms(card)].map((form) => Buffer.from(form).toString('base64url'));
  let lacksKey = false;

  async function signerOf(jws: { protected: string; signature: string }): Promise<string | undefined> {
    const did = given ? undefined : /^did:key:\w+/.exec(decodeProtectedHeader(jws).kid ?? '')?.[0];
    const keys = did ? [{ kty: 'OKP', crv: 'Ed25519', x: toBase64(publicKeyOf('signing', did)) }] : (given ?? []);
    lacksKey ||= keys.length === 0;
    await Promise.any(keys.flatMap((key) => payloads.map((payload) => flattenedVerify({ ...jws, payload }, key))));
    return did;
  }

  return Promise.any(signatures.map(signerOf)).then(
    (signer) => ({ kind: 'card', valid: true, reason: 'ok', signer }),
    () =>
      lacksKey
        ? refused('unknown-key', "its key is not in it. Give the operator's /.well-known/jwks.json with --keys")
        : refused('bad-signature', 'its signature does not match'),
  );
}
