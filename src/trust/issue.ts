import { bytesToHex } from '@noble/hashes/utils.js';
import { jsonDigest, withProof, type Json } from '../protocol/data-integrity.ts';
import type { KeyPair } from '../protocol/keys.ts';
import { formatTime } from '../time/rfc3339.ts';
import { DAY } from '../time/units.ts';
import { CREDENTIALS_V2, TRUST_CONTEXT_URL, type Kind } from './context.ts';

const DEFAULT_VALID_DAYS = 365;

export interface Subject {
  /** Its `did:aip`, or its `did:key` again. */
  id: string;
  key: string;
}

export interface CredentialDraft {
  issuer: { name?: string; key: KeyPair };
  subject: Subject;
  /** `OrganizationVerification` unless given. */
  kind?: Kind;
  claims?: { legalName?: string; inn?: string; ogrn?: string; deal?: string };
  validDays?: number;
  /** Without a place in a status list, it cannot be revoked. */
  status?: { url: string; index: number };
}

export function issueCredential(draft: CredentialDraft, now: number): Json {
  const { issuer, subject, kind = 'OrganizationVerification', claims, validDays = DEFAULT_VALID_DAYS, status } = draft;
  const credential = {
    '@context': [CREDENTIALS_V2, TRUST_CONTEXT_URL],
    type: ['VerifiableCredential', kind],
    issuer: { id: issuer.key.did, name: issuer.name },
    validFrom: formatTime(now),
    validUntil: formatTime(now + validDays * DAY),
    credentialSubject: { ...subject, ...claims, verified: kind === 'OrganizationVerification' || undefined },
    credentialStatus: status && {
      type: 'BitstringStatusListEntry',
      statusPurpose: 'revocation',
      statusListIndex: String(status.index),
      statusListCredential: status.url,
    },
  };
  // As it will be read from a file: without the fields that are undefined.
  return withProof(JSON.parse(JSON.stringify(credential)) as Json, issuer.key, now);
}

/**
 * A buyer's word that a deal was carried out. `deal` is something that only the two parties know and that is the same
 * in every copy of their contract, so its hash tells deals apart and gives no way to guess their terms.
 */
export const issueReceipt = (buyer: KeyPair, seller: Subject, deal: unknown, now: number): Json =>
  issueCredential(
    {
      issuer: { key: buyer },
      subject: seller,
      kind: 'CompletedDeal',
      claims: { deal: bytesToHex(jsonDigest(deal)) },
      validDays: 2 * DEFAULT_VALID_DAYS,
    },
    now,
  );
