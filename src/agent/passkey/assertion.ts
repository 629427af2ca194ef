import { p256 } from '@noble/curves/nist.js';
import { equalBytes } from '@noble/curves/utils.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { concatBytes, utf8ToBytes } from '@noble/hashes/utils.js';
import * as z from 'zod/mini';
import { fromBase64, toBase64 } from '../../protocol/bytes.ts';
import type { Assertion, Passkey } from '../ports.ts';

const ES256 = -7;
const RS256 = -257;
const FLAGS_AT = 32;
const PRESENT_AND_VERIFIED = 0b101;

const clientDataSchema = z.object({
  type: z.literal('webauthn.get'),
  challenge: z.string(),
  origin: z.string(),
  crossOrigin: z.optional(z.literal(false)),
});

export async function importPasskey({ algorithm, publicKey }: Passkey) {
  if (algorithm !== ES256 && algorithm !== RS256) throw new TypeError(`expected ES256 or RS256, got ${algorithm}`);
  const scheme = { name: algorithm === ES256 ? 'ECDSA' : 'RSASSA-PKCS1-v1_5', namedCurve: 'P-256', hash: 'SHA-256' };
  const key = await crypto.subtle.importKey('spki', new Uint8Array(fromBase64(publicKey)), scheme, false, ['verify']);
  return { scheme, key };
}

async function isSignedBy(passkey: Passkey, { authenticatorData, clientDataJSON, signature }: Assertion) {
  const { scheme, key } = await importPasskey(passkey);
  // An authenticator gives an ECDSA signature in DER, and WebCrypto takes the two bare numbers.
  const bare = passkey.algorithm === ES256 ? p256.Signature.fromBytes(signature, 'der').toBytes('compact') : signature;
  const signed = concatBytes(authenticatorData, sha256(clientDataJSON));
  return crypto.subtle.verify(scheme, key, new Uint8Array(bare), new Uint8Array(signed));
}

/** WebAuthn's checks of an assertion, but for the counter, which synced passkeys leave at zero. */
export async function isValidAssertion(passkey: Passkey, assertion: Assertion, challenge: Uint8Array, site: URL) {
  const { authenticatorData, clientDataJSON } = assertion;
  try {
    const client = z.parse(clientDataSchema, JSON.parse(new TextDecoder().decode(clientDataJSON)));
    return (
      client.challenge === toBase64(challenge) &&
      client.origin === site.origin &&
      equalBytes(authenticatorData.subarray(0, FLAGS_AT), sha256(utf8ToBytes(site.hostname))) &&
      ((authenticatorData[FLAGS_AT] ?? 0) & PRESENT_AND_VERIFIED) === PRESENT_AND_VERIFIED &&
      (await isSignedBy(passkey, assertion))
    );
  } catch {
    return false;
  }
}
