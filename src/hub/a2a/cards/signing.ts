import { calculateJwkThumbprint, exportJWK, FlattenedSign, generateKeyPair, importJWK, type JWK } from 'jose';
import { storeOnce, type Records } from '../../storage/storage.ts';
import { canonicalCard } from './canonical.ts';

export const JWKS_PATH = '/.well-known/jwks.json';
/** The algorithm that every JOSE library has. */
const ALGORITHM = 'ES256';

export type CardSigner = Awaited<ReturnType<typeof cardSigner>>;

export async function cardSigner(secret: JWK, alg: string, kid: string) {
  const { kty, crv, x, y } = secret;
  const key = await importJWK(secret, alg);

  return {
    jwks: { keys: [{ kty, crv, x, y, kid, alg, use: 'sig' }] },

    /** `jku` is where `jwks` is served. */
    async sign(card: Record<string, unknown>, jku: string) {
      const jws = await new FlattenedSign(Buffer.from(canonicalCard(card)))
        .setProtectedHeader({ alg, typ: 'JOSE', kid, jku })
        .sign(key);
      return { ...card, signatures: [{ protected: jws.protected, signature: jws.signature }] };
    },
  };
}

/** The operator's key is made on the first start, and is the same from then on. */
export async function storedCardSigner(records: Records): Promise<CardSigner> {
  const fresh = await exportJWK((await generateKeyPair(ALGORITHM, { extractable: true })).privateKey);
  const secret = await storeOnce(records, 'card-key', fresh);
  return cardSigner(secret, ALGORITHM, await calculateJwkThumbprint(secret));
}
