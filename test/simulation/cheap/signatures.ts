// Stands in for Ed25519, X25519 and libsodium. Anyone could forge these, but a wrong key or altered bytes still fail.

import { sha256, sha512 } from './hashes.ts';

export const hashes = {};

export const getPublicKey = sha256;

const signatureOf = (message: Uint8Array, key: Uint8Array): Buffer => sha512(Buffer.concat([key, message]));

export const sign = (message: Uint8Array, seed: Uint8Array): Buffer => signatureOf(message, getPublicKey(seed));

export const verify = (signature: Uint8Array, message: Uint8Array, key: Uint8Array): boolean =>
  signatureOf(message, key).equals(signature);

/** The product agrees on a secret only to see whether a key is usable. */
export const x25519 = { scalarMult: getPublicKey, getSharedSecret: (_secret: Uint8Array, key: Uint8Array) => key };

export default { crypto_sign_verify_detached: verify };
