import type { Anchor } from '../protocol/public/directory-api.ts';
import { cleanText, TEXT_LIMITS } from '../protocol/text.ts';
import type { Checked } from './check.ts';
import { kindOf, subjectKeyOf, subjectOf, type Credential } from './credential.ts';

/** The share of an issuer's authority that an issuer whom it accredits gets. */
const DELEGATED = 0.8;

export interface Standing {
  authority: number;
  name: string;
  anchor: string;
  inn?: unknown;
}

export interface Graph {
  /** Anchors, and those whom they accredited: the only keys that can verify an organization. */
  issuers: Map<string, Standing>;
  /** Verified organizations. They can endorse and confirm deals, and can pass that right to nobody. */
  organizations: Map<string, Standing>;
}

export const shownText = (text: unknown): string | undefined =>
  typeof text === 'string' ? cleanText(text.slice(0, TEXT_LIMITS.place)) : undefined;

/** `verified: false` is an issuer's no. */
export const isVerification = (credential: Credential): boolean =>
  kindOf(credential) === 'OrganizationVerification' && (subjectOf(credential).verified ?? true) === true;

const isAccreditation = (credential: Credential): boolean => kindOf(credential) === 'IssuerAccreditation';

/**
 * Each key gets the best path from an anchor. Every step loses authority, so going round a cycle never improves on a
 * path. No path leads through `subject`, so what it says of others never comes back to it.
 */
export function buildGraph(checked: Checked[], anchors: Anchor[], subject?: string): Graph {
  const chosen = anchors.filter(({ key }) => key !== subject);
  const issuers = new Map(chosen.map(({ key, name, authority = 1 }) => [key, { authority, name, anchor: name }]));
  const organizations = new Map<string, Standing>();

  function extend(into: Map<string, Standing>, isEdge: (credential: Credential) => boolean, share: number): boolean {
    let hasGrown = false;
    for (const { credential, signer = '', problem } of checked) {
      const [from, key] = [issuers.get(signer), credential && subjectKeyOf(credential)];
      if (problem || !credential || !from || !key || key === subject || key === signer || !isEdge(credential)) continue;
      const authority = from.authority * share;
      if (authority <= (into.get(key)?.authority ?? 0)) continue;
      const { legalName, inn } = subjectOf(credential);
      into.set(key, { authority, name: shownText(legalName) ?? key, anchor: from.anchor, inn });
      hasGrown = true;
    }
    return hasGrown;
  }

  while (extend(issuers, isAccreditation, DELEGATED));
  extend(organizations, isVerification, 1);
  return { issuers, organizations };
}
