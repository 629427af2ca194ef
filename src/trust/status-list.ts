import { concatBytes } from '@noble/hashes/utils.js';
import { Gunzip, gzipSync } from 'fflate';
import { fromBase64, toBase64 } from '../protocol/bytes.ts';
import { withProof, type Json } from '../protocol/data-integrity.ts';
import type { KeyPair } from '../protocol/keys.ts';
import { formatTime } from '../time/rfc3339.ts';
import { CREDENTIALS_V2 } from './context.ts';
import { parseCredential, startOf, subjectOf, type Credential } from './credential.ts';
import { checkProof, signerOf, type KnownKey } from './signer.ts';

// W3C Bitstring Status List 1.0.

/** The least that the specification allows, so that fetching a list does not tell which credential is meant. */
export const LIST_BITS = 131_072;
export const MAX_LIST_BYTES = 64 * 1024;
const MAX_EXPANDED_BYTES = 1024 ** 2;
const STEP = 1024;

const maskOf = (index: number): number => 128 >> (index % 8);

export function signStatusList(url: string, revoked: number[], key: KeyPair, now: number): Json {
  const bits = new Uint8Array(LIST_BITS / 8);
  for (const index of revoked) bits[index >> 3] = (bits[index >> 3] ?? 0) | maskOf(index);
  const encodedList = `u${toBase64(gzipSync(bits, { mtime: 0 }))}`;
  const list = {
    '@context': [CREDENTIALS_V2],
    id: url,
    type: ['VerifiableCredential', 'BitstringStatusListCredential'],
    issuer: key.did,
    validFrom: formatTime(now),
    credentialSubject: { id: `${url}#list`, type: 'BitstringStatusList', statusPurpose: 'revocation', encodedList },
  };
  return withProof(list, key, now);
}

function expand(encodedList: unknown): Uint8Array | undefined {
  if (typeof encodedList !== 'string' || !encodedList.startsWith('u') || encodedList.length > MAX_LIST_BYTES)
    return undefined;
  try {
    const packed = fromBase64(encodedList.slice(1));
    const parts: Uint8Array[] = [];
    let size = 0;
    const gunzip = new Gunzip((part) => {
      parts.push(part);
      size += part.length;
    });
    // A little at a time, so that a list which expands without end is dropped early.
    for (let at = 0; at < packed.length && size <= MAX_EXPANDED_BYTES; at += STEP) {
      gunzip.push(packed.subarray(at, at + STEP), at + STEP >= packed.length);
    }
    return size >= LIST_BITS / 8 && size <= MAX_EXPANDED_BYTES ? concatBytes(...parts) : undefined;
  } catch {
    return undefined;
  }
}

export interface StatusList {
  credential: Credential;
  key: string;
  issuedAt: number;
  purposes: unknown[];
  /** Undefined past the list's end. */
  isSet(index: number): boolean | undefined;
}

/** Undefined unless it is a whole list with a good signature. */
export async function readStatusList(
  json: unknown,
  known: KnownKey[],
  check = checkProof,
): Promise<StatusList | undefined> {
  const credential = parseCredential(json);
  if (!credential || ![credential.type].flat().includes('BitstringStatusListCredential')) return undefined;
  const signer = await signerOf(credential, known, check);
  if ('problem' in signer) return undefined;
  const { encodedList, statusPurpose } = subjectOf(credential);
  const bits = expand(encodedList);
  if (!bits) return undefined;
  const isSet = (index: number) =>
    index < bits.length * 8 ? ((bits[index >> 3] ?? 0) & maskOf(index)) > 0 : undefined;
  return { credential, key: signer.key, issuedAt: startOf(credential), purposes: [statusPurpose].flat(), isSet };
}
