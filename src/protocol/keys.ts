import { x25519 } from '@noble/curves/ed25519.js';
import * as ed25519 from '@noble/ed25519';
import { sha512 } from '@noble/hashes/sha2.js';
import { base58 } from '@scure/base';
import { fromBase64, inContext, toBase64, type Context, type Random } from './bytes.ts';

ed25519.hashes.sha512 = sha512;

/** Both halves as text: `did` is a `did:key`, and `secret` is base64url. */
export interface KeyPair {
  did: string;
  secret: string;
}

export interface AddressKeys {
  signing: KeyPair;
  sealing: KeyPair;
}

const MULTICODEC = { signing: 0xed, sealing: 0xec } as const;
const DID_PREFIX = 'did:key:z';
type KeyUse = keyof typeof MULTICODEC;

export const toDid = (use: KeyUse, publicKey: Uint8Array): string =>
  DID_PREFIX + base58.encode(Uint8Array.of(MULTICODEC[use], 1, ...publicKey));

export function publicKeyOf(use: KeyUse, did: string): Uint8Array {
  const bytes = base58.decode(did.slice(DID_PREFIX.length));
  if (bytes.length !== 34 || bytes[0] !== MULTICODEC[use] || bytes[1] !== 1) {
    throw new TypeError(`expected a ${use} did:key, got ${did}`);
  }
  return bytes.subarray(2);
}

export const signingKeyFrom = (seed: Uint8Array): KeyPair => ({
  did: toDid('signing', ed25519.getPublicKey(seed)),
  secret: toBase64(seed),
});

export const sealingKeyFrom = (seed: Uint8Array): KeyPair => ({
  // The same as `getPublicKey`, which first builds a table that pays only after a dozen keys.
  did: toDid('sealing', x25519.scalarMult(seed, x25519.GuBytes)),
  secret: toBase64(seed),
});

export const newAddressKeys = (random: Random): AddressKeys => ({
  signing: signingKeyFrom(random(32)),
  sealing: sealingKeyFrom(random(32)),
});

export const sign = (context: Context, value: unknown, key: KeyPair): string =>
  toBase64(ed25519.sign(inContext(context, value), fromBase64(key.secret)));

export type Verify<Answer = boolean> = (context: Context, value: unknown, signature: string, did: string) => Answer;

/** The hub passes a native Ed25519 check; everything around that check is the same everywhere. */
export function verifierOn<Answer>(
  check: (signature: Uint8Array, message: Uint8Array, key: Uint8Array) => Answer,
): Verify<Answer | false> {
  return (context, value, signature, did) => {
    try {
      return check(fromBase64(signature), inContext(context, value), publicKeyOf('signing', did));
    } catch {
      return false;
    }
  };
}

export const verify = verifierOn((signature, message, key) =>
  ed25519.verify(signature, message, key, { zip215: false }),
);

export function isUsableSealingKey(did: string): boolean {
  try {
    // Agreement throws on a key of small order, to which nothing could be sealed.
    x25519.getSharedSecret(new Uint8Array(32).fill(1), publicKeyOf('sealing', did));
    return true;
  } catch {
    return false;
  }
}
