import { concatBytes } from '@noble/hashes/utils.js';
import { KDF_HKDF_SHA256, KEM_DHKEM_X25519_HKDF_SHA256 as NOBLE_KEM } from '@panva/hpke-noble';
import { AEAD_AES_128_GCM, CipherSuite, KEM_DHKEM_X25519_HKDF_SHA256 } from 'hpke';
import { fromBase64 } from './bytes.ts';
import { publicKeyOf, type KeyPair } from './keys.ts';
import { importSecret } from './web-crypto.ts';

// One suite with two makes of X25519; web-crypto.ts says why. A hash of a few bytes costs less than a call to WebCrypto.
const quick = new CipherSuite(KEM_DHKEM_X25519_HKDF_SHA256, KDF_HKDF_SHA256, AEAD_AES_128_GCM);
const portable = new CipherSuite(NOBLE_KEM, KDF_HKDF_SHA256, AEAD_AES_128_GCM);
const ENCAPSULATED_BYTES = 32;

const withEither = <T>(work: (suite: CipherSuite) => Promise<T>): Promise<T> => work(quick).catch(() => work(portable));

/** HPKE base mode (RFC 9180): the encapsulated key, then the ciphertext. */
export const seal = (plaintext: Uint8Array, recipient: string, info: Uint8Array): Promise<Uint8Array> =>
  withEither(async (suite) => {
    const publicKey = await suite.DeserializePublicKey(publicKeyOf('sealing', recipient));
    const { encapsulatedSecret, ciphertext } = await suite.Seal(publicKey, plaintext, { info });
    return concatBytes(encapsulatedSecret, ciphertext);
  });

export const unseal = (sealed: Uint8Array, key: KeyPair, info: Uint8Array): Promise<Uint8Array> =>
  withEither(async (suite) => {
    const [privateKey, publicKey] = await Promise.all([
      suite === quick ? importSecret('sealing', key) : suite.DeserializePrivateKey(fromBase64(key.secret)),
      suite.DeserializePublicKey(publicKeyOf('sealing', key.did)),
    ]);
    const [encapsulated, ciphertext] = [sealed.subarray(0, ENCAPSULATED_BYTES), sealed.subarray(ENCAPSULATED_BYTES)];
    return suite.Open({ privateKey, publicKey }, encapsulated, ciphertext, { info });
  });
