import { formatTime } from '../../time/rfc3339.ts';
import type { Objection, Reason, ShownCredential } from '../../trust/assessment.ts';

export const OBJECTIONS: Record<Objection, string> = {
  malformed: 'it is not a well-formed credential with one proof',
  unsupported: 'its proof suite or one of its JSON-LD contexts is not supported',
  'unknown-key': "its signer's key is not known here",
  'bad-signature': 'its signature does not match',
  'not-yet-valid': 'it is not valid yet',
  expired: 'it has expired',
  revoked: 'it was revoked',
  'status-unknown': 'no current status list says whether it was revoked',
  'bad-number': 'its INN or OGRN has wrong check digits',
  'self-issued': 'the agent issued it to itself',
  'untrusted-issuer': 'no chosen anchor stands behind its issuer',
  'other-subject': "it does not name this agent's key and handle",
  'other-type': 'the score does not use its type',
};

const PLAIN_REASONS = {
  revoked: 'its page holds a revoked credential',
  'failed-check': 'its page holds a credential that is altered or has wrong numbers',
  'profile-mismatch': 'its profile gives another INN or OGRN than its credential',
  'no-anchors': 'no trust anchor was chosen',
  'no-credentials': 'it shows no credentials',
  'nothing-counts': 'none of its credentials counts',
};

function reasonText(reason: Reason): string {
  if (reason.code === 'deals') return `completed deals: ${reason.deals}; verified buyers: ${reason.buyers}`;
  if (!('anchor' in reason)) return PLAIN_REASONS[reason.code];
  const { code, issuer, anchor } = reason;
  return `${code} by ${issuer}${issuer === anchor ? '' : `, for whom ${anchor} vouches`}`;
}

export const describeReason = (reason: Reason): string =>
  `  ${reason.effect < 0 ? '' : '+'}${reason.effect.toFixed(3)}  ${reasonText(reason)}`;

export function describeCredential({
  kind,
  issuer,
  legalName,
  inn,
  ogrn,
  statusAsOf,
  objection,
}: ShownCredential): string {
  const facts = [
    kind ?? 'Credential',
    legalName,
    inn && `INN ${inn}`,
    ogrn && `OGRN ${ogrn}`,
    issuer && `from ${issuer}`,
  ];
  const standing = statusAsOf === undefined ? 'it cannot be revoked' : `not revoked as of ${formatTime(statusAsOf)}`;
  return `  ${facts.filter(Boolean).join(', ')}: ${objection ? `earns nothing, since ${OBJECTIONS[objection]}` : `counts; ${standing}`}`;
}
