import { DataIntegrityProof } from '@digitalbazaar/data-integrity';
import * as multikey from '@digitalbazaar/ed25519-multikey';
import { Ed25519Signature2020 } from '@digitalbazaar/ed25519-signature-2020';
import { createSignCryptosuite, createVerifyCryptosuite } from '@digitalbazaar/eddsa-jcs-2022-cryptosuite';
import * as vc from '@digitalbazaar/vc';
import { checkStatus, createCredential, createList } from '@digitalbazaar/vc-bitstring-status-list';
import { CONTEXTS } from '../suite-2020.ts';

// JavaScript, because these packages ship no types.

export function theirs({ did, secret }) {
  const publicKeyMultibase = did.replace('did:key:', '');
  const id = `${did}#${publicKeyMultibase}`;
  const method = {
    '@context': 'https://w3id.org/security/multikey/v1',
    id,
    type: 'Multikey',
    controller: did,
    publicKeyMultibase,
  };
  const controller = { '@context': ['https://www.w3.org/ns/did/v1'], id: did, assertionMethod: [id] };
  const documents = new Map([...CONTEXTS, [id, method], [did, controller]]);
  const documentLoader = async (url) => ({ documentUrl: url, document: documents.get(url) });

  async function issue(suite, credential, methodId = id) {
    const key = await multikey.generate({
      id: methodId,
      controller: did,
      seed: new Uint8Array(Buffer.from(secret, 'base64url')),
    });
    const signer = key.signer();
    return vc.issue({
      credential: structuredClone(credential),
      suite:
        suite === 'Ed25519Signature2020'
          ? new Ed25519Signature2020({ signer })
          : new DataIntegrityProof({ signer, cryptosuite: createSignCryptosuite() }),
      documentLoader,
    });
  }

  return {
    issue,

    async statusList(suite, url, revoked) {
      const list = await createList({ length: 131_072 });
      list.setStatus(revoked, true);
      return issue(suite, { ...(await createCredential({ id: url, list, statusPurpose: 'revocation' })), issuer: did });
    },

    async verify(credential, list) {
      documents.set(list?.id, list);
      const suite = [new DataIntegrityProof({ cryptosuite: createVerifyCryptosuite() }), new Ed25519Signature2020()];
      const { verified, statusResult } = await vc.verifyCredential({ credential, suite, documentLoader, checkStatus });
      return { verified, revoked: statusResult?.results?.[0].status };
    },
  };
}
