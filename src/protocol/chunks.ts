import { fromBase64, inContext, type Random } from './bytes.ts';
import type { Bytes } from './device-http.ts';

export const CHUNK_BYTES = 1024 * 1024;
const NONCE_BYTES = 12;
const TAG_BYTES = 16;
export const CHUNK_OVERHEAD = NONCE_BYTES + TAG_BYTES;
export const MAX_SEALED_CHUNK = CHUNK_BYTES + CHUNK_OVERHEAD;

/** Even nothing takes one chunk, so that its end is sealed too. */
export const chunkCount = (size: number): number => Math.max(1, Math.ceil(size / CHUNK_BYTES));

export const chunkLength = (size: number, index: number): number => Math.min(CHUNK_BYTES, size - index * CHUNK_BYTES);

/** AES-256-GCM over each of `count` chunks, bound to its index and to whether it is the last. */
export async function chunkCipher(secret: string, count: number) {
  const key = await crypto.subtle.importKey('raw', fromBase64(secret) as Bytes, 'AES-GCM', false, [
    'encrypt',
    'decrypt',
  ]);
  const algorithm = (iv: Bytes, index: number) => ({
    name: 'AES-GCM',
    iv,
    additionalData: inContext('chunk', { index, last: index === count - 1 }) as Bytes,
  });

  return {
    /** The nonce is random and not the index, because a file may change on disk before its upload resumes. */
    async seal(index: number, plain: Bytes, random: Random, into?: Bytes): Promise<Bytes> {
      const length = plain.length + CHUNK_OVERHEAD;
      const sealed = into?.subarray(0, length) ?? new Uint8Array(length);
      sealed.set(random(NONCE_BYTES));
      const ciphertext = await crypto.subtle.encrypt(algorithm(sealed.slice(0, NONCE_BYTES), index), key, plain);
      sealed.set(new Uint8Array(ciphertext), NONCE_BYTES);
      return sealed;
    },

    /** Undefined for a chunk that was changed, cut or moved. */
    open: (index: number, sealed: Bytes): Promise<Bytes | undefined> =>
      crypto.subtle.decrypt(algorithm(sealed.slice(0, NONCE_BYTES), index), key, sealed.subarray(NONCE_BYTES)).then(
        (plain) => new Uint8Array(plain),
        () => undefined,
      ),
  };
}
