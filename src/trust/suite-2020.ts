import { contexts as credentialContexts } from '@digitalbazaar/credentials-context';
import { Ed25519Signature2020 } from '@digitalbazaar/ed25519-signature-2020';
import signatures from 'jsonld-signatures';
import { multibaseOf } from '../protocol/data-integrity.ts';
import { TRUST_CONTEXT, TRUST_CONTEXT_URL } from './context.ts';
import type { Credential } from './credential.ts';

export const CONTEXTS = new Map([
  ...credentialContexts,
  [Ed25519Signature2020.CONTEXT_URL, Ed25519Signature2020.CONTEXT],
  [
    'https://www.w3.org/ns/credentials/examples/v2',
    { '@context': { '@vocab': 'https://www.w3.org/ns/credentials/examples#' } },
  ],
  [TRUST_CONTEXT_URL, TRUST_CONTEXT],
]);

const MAX_DEPTH = 8;
/** Canonicalising is slow, and comes before the signature can be tested. */
const MAX_NODES = 32;
const MAX_VALUES = 256;

function isSmallAndInTerms(document: object): boolean {
  let [nodes, values] = [0, 0];
  function fits(value: unknown, depth: number): boolean {
    if (++values > MAX_VALUES) return false;
    if (typeof value !== 'object' || !value) return true;
    if (depth === 0 || (!Array.isArray(value) && ++nodes > MAX_NODES)) return false;
    return Object.entries(value).every(([name, inner]) => !/[:@]/.test(name) && fits(inner, depth - 1));
  }
  return fits(document, MAX_DEPTH);
}

/**
 * This suite signs what the JSON means and not how it is written. A holder could spell `credentialStatus` as its
 * full IRI, or rename it in a context of their own, and we would miss it under a signature that still holds.
 */
export const isReadable = ({ '@context': contexts, ...rest }: Credential): boolean =>
  contexts.every(
    (context, at) => typeof context === 'string' && CONTEXTS.has(context) && contexts.indexOf(context) === at,
  ) && isSmallAndInTerms(rest);

export async function has2020ProofBy(key: string, credential: Credential): Promise<boolean> {
  const id = credential.proof.verificationMethod;
  const controller = { id: id.replace(/#.*/, ''), assertionMethod: [id] };
  const method = {
    '@context': Ed25519Signature2020.CONTEXT_URL,
    id,
    type: 'Ed25519VerificationKey2020',
    controller: controller.id,
    publicKeyMultibase: multibaseOf(key),
  };
  const { verified } = await signatures.verify(credential, {
    suite: new Ed25519Signature2020(),
    purpose: new signatures.purposes.AssertionProofPurpose({ controller }),
    documentLoader: (url: string) => Promise.resolve({ documentUrl: url, document: CONTEXTS.get(url) ?? method }),
  });
  return verified;
}
