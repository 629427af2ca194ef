// Stands in for HPKE. It hides nothing, but opens only with the right key, `info` and bytes.

import { publicKeyOf, type KeyPair } from '../../../src/protocol/keys.ts';
import { sha256 } from './hashes.ts';
import { getPublicKey } from './signatures.ts';

const TAG_BYTES = 32;
const PADDING = Buffer.alloc(16, ' ');

const tagOf = (key: Uint8Array, info: Uint8Array, text: Uint8Array): Buffer => sha256(Buffer.concat([key, info, text]));

export async function seal(padded: Uint8Array, recipient: string, info: Uint8Array): Promise<Uint8Array> {
  const bytes = Buffer.from(padded.buffer, padded.byteOffset, padded.length);
  const end = bytes.indexOf(PADDING);
  const text = end < 0 ? bytes : bytes.subarray(0, end);
  return Buffer.concat([tagOf(publicKeyOf('sealing', recipient), info, text), text]);
}

export async function unseal(sealed: Uint8Array, { secret }: KeyPair, info: Uint8Array): Promise<Uint8Array> {
  const text = sealed.subarray(TAG_BYTES);
  const tag = tagOf(getPublicKey(Buffer.from(secret, 'base64url')), info, text);
  if (!tag.equals(sealed.subarray(0, TAG_BYTES))) throw new Error('the seal does not open');
  return text;
}
