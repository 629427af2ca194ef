import { randomBytes, randomUUID } from 'node:crypto';
import sodium from 'sodium-native';
import { inContext, type Context } from '../../src/protocol/bytes.ts';
import type { Envelope } from '../../src/protocol/envelope.ts';
import { toDid } from '../../src/protocol/keys.ts';
import { formatTime } from '../../src/time/rfc3339.ts';

export interface Signer {
  did: string;
  sign(context: Context, value: unknown): string;
}

/** Native, since a load needs keys and signatures by the ten thousand. */
export function newSigner(): Signer {
  const [publicKey, secret] = [Buffer.alloc(32), Buffer.alloc(64)];
  sodium.crypto_sign_keypair(publicKey, secret);
  return {
    did: toDid('signing', publicKey),
    sign(context, value) {
      const signature = Buffer.alloc(64);
      sodium.crypto_sign_detached(signature, inContext(context, value) as Buffer, secret);
      return signature.toString('base64url');
    },
  };
}

/** To a hub, random bytes are as good as sealed ones. */
export function signedEnvelope(from: Signer, to: string, bytes: number): Envelope {
  const signed = {
    id: randomUUID(),
    from: from.did,
    to,
    type: 'notify',
    created_at: formatTime(Date.now()),
    encrypted_body: randomBytes(bytes).toString('base64url'),
  } as const;
  return { ...signed, sig: from.sign('envelope', signed) };
}
