import { createCipheriv } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { inContext } from './bytes.ts';
import { publicKeyOf, sealingKeyFrom } from './keys.ts';
import { unseal } from './seal.ts';

const FOLDER = '../shared/data/vectors';
const read = (path: string): string => readFileSync(`${FOLDER}/${path}`, 'utf8');
const bytes = (hex: string): Buffer => Buffer.from(hex, 'hex');

type Vector = Record<'info' | 'skRm' | 'pkRm' | 'enc' | 'key' | 'base_nonce', string> &
  Record<'mode' | 'kem_id' | 'kdf_id' | 'aead_id', number>;

describe.skipIf(!existsSync(FOLDER))(`published vectors (skipped without ${FOLDER})`, () => {
  test('RFC 8785: what is signed is the canonical form', () => {
    const names = readdirSync(`${FOLDER}/rfc8785/input`);
    expect(names).not.toEqual([]);
    for (const name of names) {
      const signed = new TextDecoder().decode(inContext('envelope', JSON.parse(read(`rfc8785/input/${name}`))));
      expect(signed, name).toBe(`parley/1/envelope\n${read(`rfc8785/output/${name}`)}`);
    }
  });

  test('RFC 9180 A.1.1: unsealing derives the published key and nonce', async () => {
    const vector = (JSON.parse(read('rfc9180/appendix-a.json')) as Vector[]).find(
      ({ mode, kem_id, kdf_id, aead_id }) => mode === 0 && kem_id === 32 && kdf_id === 1 && aead_id === 1,
    )!;
    const recipient = sealingKeyFrom(bytes(vector.skRm));
    expect(Buffer.from(publicKeyOf('sealing', recipient.did))).toEqual(bytes(vector.pkRm));

    // The published ciphertexts have associated data, which envelopes do not use, so one is made from the key.
    const cipher = createCipheriv('aes-128-gcm', bytes(vector.key), bytes(vector.base_nonce));
    const sealed = Buffer.concat([bytes(vector.enc), cipher.update('hello'), cipher.final(), cipher.getAuthTag()]);
    expect(new TextDecoder().decode(await unseal(sealed, recipient, bytes(vector.info)))).toBe('hello');
    await expect(unseal(sealed, recipient, bytes('00'))).rejects.toThrow();
  });
});
