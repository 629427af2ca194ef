import * as z from 'zod/mini';
import { hasProofBy, multibaseOf, proofSchema, withProof } from '../data-integrity.ts';
import * as field from '../fields.ts';
import { isUsableSealingKey, type AddressKeys } from '../keys.ts';
import { webUrl } from '../ru-profile.ts';
import { aipDid, didOf, formatHandle, type Handle } from './handle.ts';

const routeMode = z.enum(['direct', 'relay']);
const references = z.array(z.string()).check(z.maxLength(8));

/** Nothing is dropped or rewritten in parsing, since the proof covers every field. */
export const didDocumentSchema = z.looseObject({
  id: aipDid,
  verificationMethod: z.array(z.looseObject({ id: z.string(), publicKeyMultibase: z.string() })).check(z.maxLength(8)),
  assertionMethod: references,
  keyAgreement: references,
  service: z.array(z.looseObject({ id: z.string(), serviceEndpoint: webUrl })).check(z.maxLength(8)),
  route_mode: routeMode,
  version: field.version,
  proof: proofSchema,
});

type DidDocument = z.output<typeof didDocumentSchema>;

/** What a checked DID document says. */
export interface Identity {
  handle: string;
  did: string;
  signingKey: string;
  sealingKey: string;
  routeMode: z.output<typeof routeMode>;
  direct?: string;
  relay: string;
  /** The one to try first. */
  endpoint: string;
  version: number;
}

interface Draft {
  handle: Handle;
  keys: AddressKeys;
  relay: string;
  /** With one, `route_mode` is `direct`. */
  direct?: string;
}

/** Its version is `now`, so a later document outranks an earlier one. */
export function signDidDocument({ handle, keys, relay, direct }: Draft, now: number): DidDocument {
  const id = didOf(handle);
  const [signing, sealing] = [`${id}#key-1`, `${id}#key-2`];
  const method = (name: string, key: string) => ({
    id: name,
    type: 'Multikey',
    controller: id,
    publicKeyMultibase: multibaseOf(key),
  });
  const service = (name: string, url: string) => ({ id: `${id}#${name}`, type: 'A2A', serviceEndpoint: url });
  const document = {
    '@context': ['https://www.w3.org/ns/did/v1', 'https://w3id.org/security/multikey/v1'],
    id,
    verificationMethod: [method(signing, keys.signing.did), method(sealing, keys.sealing.did)],
    authentication: [signing],
    assertionMethod: [signing],
    keyAgreement: [sealing],
    service: [...(direct ? [service('direct', direct)] : []), service('relay', relay)],
    route_mode: direct ? ('direct' as const) : ('relay' as const),
    version: now,
  };
  return withProof(document, keys.signing, now, signing);
}

const keyFor = ({ verificationMethod }: DidDocument, [name]: string[]): string =>
  `did:key:${verificationMethod.find(({ id }) => id === name)?.publicKeyMultibase}`;

export const signingKeyIn = (document: DidDocument): string => keyFor(document, document.assertionMethod);

/** Undefined unless the document is this handle's, is whole, and is signed by the key that it names. */
export function identityIn(document: DidDocument, handle: Handle): Identity | undefined {
  const { id: did, route_mode: routeMode, version } = document;
  const urlFor = (name: string) => document.service.find(({ id }) => id === `${did}#${name}`)?.serviceEndpoint;
  const [signingKey, sealingKey] = [signingKeyIn(document), keyFor(document, document.keyAgreement)];
  const [relay, direct] = [urlFor('relay'), routeMode === 'direct' ? urlFor('direct') : undefined];
  const hasKeys =
    z.safeParse(field.signingKey, signingKey).success && z.safeParse(field.sealingKey, sealingKey).success;
  if (did !== didOf(handle) || !hasKeys || !relay || (routeMode === 'direct' && !direct)) return undefined;
  if (!isUsableSealingKey(sealingKey) || !hasProofBy(signingKey, document)) return undefined;
  const endpoint = direct ?? relay;
  return { handle: formatHandle(handle), did, signingKey, sealingKey, routeMode, direct, relay, endpoint, version };
}

export type Pin = Pick<Identity, 'signingKey' | 'version'>;

/** Holds a resolved identity against what was known of that handle. Keep the new pin only on `ok`. */
export function checkPin(known: Pin | undefined, found: Pin): 'ok' | 'key-changed' | 'rolled-back' {
  if (!known) return 'ok';
  if (known.signingKey !== found.signingKey) return 'key-changed';
  return found.version < known.version ? 'rolled-back' : 'ok';
}
