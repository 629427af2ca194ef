import { createDecipheriv, createHash, createPublicKey, verify } from 'node:crypto';
import { base32nopad, base58 } from '@scure/base';
import canonicalize from 'canonicalize';
import { expect, test } from 'vitest';
import vectors from '../../docs/sealed-vectors.json' with { type: 'json' };
import { addressOf, linkIdOf } from './address.ts';
import { fromBase64 } from './bytes.ts';
import { chunkCipher } from './chunks.ts';
import { envelopeSchema } from './envelope.ts';
import { commitmentTo, inviteLink, inviteProof, inviteSealingKey, inviteSigningKey, sixDigits } from './invite.ts';
import { sealingKeyFrom, signingKeyFrom } from './keys.ts';
import { parseMessage } from './messages.ts';
import { unseal } from './seal.ts';
import { openMessage } from './sealed-message.ts';

const { inviter, joiner, invite, nonce, envelope, chunk } = vectors;
const { address } = inviter;
const publicKeys = ({ signing, sealing }: typeof inviter) => ({ signingKey: signing.did, sealingKey: sealing.did });

test('the code gives the published vectors', async () => {
  for (const side of [inviter, joiner]) {
    const [signing, sealing] = [
      signingKeyFrom(fromBase64(side.signing.secret)),
      sealingKeyFrom(fromBase64(side.sealing.secret)),
    ];
    expect({ signing, sealing, address: addressOf(signing.did) }).toEqual(side);
  }
  const { url, secret } = invite;
  const link = { text: invite.link, url, hubUrl: '', address, secret };
  expect({
    url,
    secret,
    link: inviteLink(url, secret),
    signing: inviteSigningKey(secret),
    sealing: inviteSealingKey(secret),
    openProof: inviteProof(link, { use: 'open' }),
    joinProof: inviteProof(link, { use: 'join', key: joiner.signing.did }),
  }).toEqual(invite);
  expect(linkIdOf(address, joiner.address)).toBe(vectors.linkId);
  expect(commitmentTo(nonce)).toBe(vectors.commitment);
  expect(sixDigits(publicKeys(inviter), publicKeys(joiner), nonce)).toBe(vectors.digits);
  const opened = await openMessage(envelopeSchema.parse(envelope), inviter.sealing);
  expect([opened.ok, opened]).toEqual([true, parseMessage(vectors.message)]);
  const plain = await (await chunkCipher(chunk.key, 1)).open(0, new Uint8Array(fromBase64(chunk.sealed)));
  expect(new TextDecoder().decode(plain)).toBe(chunk.text);
});

test('the table in docs/protocol.md, followed with Node’s own primitives, gives them too', async () => {
  const input = (context: string, value: unknown) => Buffer.from(`parley/1/${context}\n${canonicalize(value)}`);
  const hash = (context: string, value: unknown) => createHash('sha256').update(input(context, value)).digest();
  const base32 = (bytes: Buffer) => base32nopad.encode(bytes.subarray(0, 16)).toLowerCase();
  function isSigned(context: string, value: unknown, signature: string, did: string): boolean {
    const x = Buffer.from(base58.decode(did.replace('did:key:z', '')).subarray(2)).toString('base64url');
    const key = createPublicKey({ format: 'jwk', key: { kty: 'OKP', crv: 'Ed25519', x } });
    return verify(null, input(context, value), key, Buffer.from(signature, 'base64url'));
  }

  expect(base32(hash('address', inviter.signing.did))).toBe(address);
  expect(`lk_${base32(hash('link-id', [address, joiner.address]))}`).toBe(vectors.linkId);
  const checksum = base32(hash('invite-checksum', [invite.url, invite.secret])).slice(0, 5);
  expect(`${invite.url}#p1${invite.secret}${checksum}`).toBe(invite.link);
  expect(hash('invite-signing-key', invite.secret).toString('base64url')).toBe(invite.signing.secret);
  expect(hash('invite-sealing-key', invite.secret).toString('base64url')).toBe(invite.sealing.secret);
  expect(hash('commitment', nonce).toString('base64url')).toBe(vectors.commitment);
  const keys = [inviter.signing.did, inviter.sealing.did, joiner.signing.did, joiner.sealing.did];
  expect(hash('digits', [...keys, nonce]).readBigUInt64BE() % 1_000_000n).toBe(BigInt(vectors.digits));

  const { sig, ...signed } = envelope;
  const { sig: fileSig, ...asked } = vectors.fileRequest;
  expect([
    isSigned('invite-proof', { address, use: 'open' }, invite.openProof, invite.signing.did),
    isSigned('invite-proof', { address, use: 'join', key: joiner.signing.did }, invite.joinProof, invite.signing.did),
    isSigned('envelope', signed, sig, joiner.signing.did),
    isSigned('file-request', { ...asked, address }, fileSig, joiner.signing.did),
  ]).toEqual([true, true, true, true]);

  const { id, from, to, type } = envelope;
  const body = await unseal(
    fromBase64(envelope.encrypted_body),
    inviter.sealing,
    input('seal', { id, from, to, type }),
  );
  expect([body.length, JSON.parse(Buffer.from(body).toString())]).toEqual([2048, vectors.message]);
  const sealed = Buffer.from(chunk.sealed, 'base64url');
  const cipher = createDecipheriv('aes-256-gcm', Buffer.from(chunk.key, 'base64url'), sealed.subarray(0, 12));
  cipher.setAAD(input('chunk', { index: 0, last: true })).setAuthTag(sealed.subarray(-16));
  expect(Buffer.concat([cipher.update(sealed.subarray(12, -16)), cipher.final()]).toString()).toBe(chunk.text);
});
