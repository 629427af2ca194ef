import type { Ports } from '../agent/ports.ts';
import { Refusal } from '../agent/refusal.ts';
import { fromBase64, toBase64 } from '../protocol/bytes.ts';

const ES256 = -7;
const RS256 = -257;

/** A browser reports a cancelled prompt, a wrong finger and a missing passkey all alike. */
function refuse(error: unknown): never {
  if (!(error instanceof DOMException)) throw error;
  throw new Refusal(error.name === 'NotAllowedError' ? 'not-approved' : 'unsupported');
}

export const authenticator: NonNullable<Ports['authenticator']> = {
  async create(challenge) {
    const publicKey: PublicKeyCredentialCreationOptions = {
      challenge: new Uint8Array(challenge),
      rp: { name: 'Parley' },
      // A password manager may sync this, so it holds no name.
      user: { id: crypto.getRandomValues(new Uint8Array(16)), name: 'Parley', displayName: 'Parley' },
      pubKeyCredParams: [ES256, RS256].map((alg) => ({ type: 'public-key', alg })),
      authenticatorSelection: { userVerification: 'required' },
    };
    const credential = (await navigator.credentials.create({ publicKey }).catch(refuse)) as PublicKeyCredential;
    const response = credential.response as AuthenticatorAttestationResponse;
    const spki = response.getPublicKey();
    if (!spki) throw new Refusal('unsupported');
    const algorithm = response.getPublicKeyAlgorithm() === RS256 ? RS256 : ES256;
    return { id: credential.id, publicKey: toBase64(new Uint8Array(spki)), algorithm };
  },

  async assert(id, challenge) {
    const publicKey: PublicKeyCredentialRequestOptions = {
      challenge: new Uint8Array(challenge),
      allowCredentials: [{ type: 'public-key', id: new Uint8Array(fromBase64(id)) }],
      userVerification: 'required',
    };
    const credential = (await navigator.credentials.get({ publicKey }).catch(refuse)) as PublicKeyCredential;
    const { authenticatorData, clientDataJSON, signature } = credential.response as AuthenticatorAssertionResponse;
    return {
      authenticatorData: new Uint8Array(authenticatorData),
      clientDataJSON: new Uint8Array(clientDataJSON),
      signature: new Uint8Array(signature),
    };
  },
};
