import { fromBase64, inContext, toBase64, type Context } from './bytes.ts';
import { publicKeyOf, sign, verify, type KeyPair, type Verify } from './keys.ts';

// WebCrypto's curves are several times as fast as noble's. But Safari has X25519 only from
// 18.4, and WebKitGTK refuses a seed that starts with a zero byte, so whatever they fail at is done again with noble.

const CURVES = {
  signing: { name: 'Ed25519', usage: 'sign' },
  sealing: { name: 'X25519', usage: 'deriveBits' },
} as const;

/** As a JWK, which needs neither a DER parser nor the public half worked out again. */
export function importSecret(use: keyof typeof CURVES, { did, secret }: KeyPair) {
  const { name, usage } = CURVES[use];
  const jwk = { kty: 'OKP', crv: name, d: secret, x: toBase64(publicKeyOf(use, did)) };
  return crypto.subtle.importKey('jwk', jwk, name, false, [usage]);
}

/** `sign`, for what is done in bulk. */
export async function signQuickly(context: Context, value: unknown, key: KeyPair): Promise<string> {
  try {
    const message = new Uint8Array(inContext(context, value));
    return toBase64(new Uint8Array(await crypto.subtle.sign('Ed25519', await importSecret('signing', key), message)));
  } catch {
    return sign(context, value, key);
  }
}

/** `verify`, for a key that has passed it before: WebCrypto does not refuse a key of small order. */
export const verifyQuickly: Verify<Promise<boolean>> = async (context, value, signature, did) => {
  const check = async () => {
    const bytes = new Uint8Array(publicKeyOf('signing', did));
    const key = await crypto.subtle.importKey('raw', bytes, 'Ed25519', false, ['verify']);
    const message = new Uint8Array(inContext(context, value));
    return crypto.subtle.verify('Ed25519', key, new Uint8Array(fromBase64(signature)), message);
  };
  return (await check().catch(() => false)) || verify(context, value, signature, did);
};
