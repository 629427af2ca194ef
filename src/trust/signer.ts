import { hasProofBy, isJcsProof } from '../protocol/data-integrity.ts';
import { issuerOf, type Credential } from './credential.ts';

/** A key, and the name that it signs under if that is not its `did:key`. */
export interface KnownKey {
  key: string;
  did?: string;
}

export type Signer = { key: string } | { problem: 'bad-signature' | 'unknown-key' | 'unsupported' };

export type CheckProof = (key: string, credential: Credential) => Promise<'holds' | 'bad-signature' | 'unsupported'>;

export const checkProof: CheckProof = async (key, credential) => {
  if (isJcsProof(credential.proof)) return hasProofBy(key, credential) ? 'holds' : 'bad-signature';
  if (credential.proof.type !== 'Ed25519Signature2020') return 'unsupported';
  // It brings a whole JSON-LD processor, which nothing else needs.
  const { has2020ProofBy, isReadable } = await import('./suite-2020.ts');
  if (!isReadable(credential)) return 'unsupported';
  return (await has2020ProofBy(key, credential)) ? 'holds' : 'bad-signature';
};

/** The one key that could have signed, with no proof checked. The first key that is known for a DID is its key. */
export function claimedSigner(credential: Credential, known: KnownKey[]): Signer {
  const [issuer, controller] = [issuerOf(credential), credential.proof.verificationMethod.replace(/#.*/, '')];
  const isSelfCertifying = controller.startsWith('did:key:');
  const namesAnother = issuer !== controller && (issuer.startsWith('did:key:') || !isSelfCertifying);
  if (namesAnother) return { problem: 'bad-signature' };
  const key = isSelfCertifying ? controller : known.find(({ did }) => did === controller)?.key;
  return key ? { key } : { problem: 'unknown-key' };
}

/** The key that signed. Trust goes by that key, and never by the name that the credential gives its issuer. */
export async function signerOf(credential: Credential, known: KnownKey[], check = checkProof): Promise<Signer> {
  const claimed = claimedSigner(credential, known);
  if ('problem' in claimed) return claimed;
  const verdict = await check(claimed.key, credential);
  return verdict === 'holds' ? claimed : { problem: verdict };
}
