export const CREDENTIALS_V1 = 'https://www.w3.org/2018/credentials/v1';
export const CREDENTIALS_V2 = 'https://www.w3.org/ns/credentials/v2';

/** A name and not an address: verifiers bundle the context, and every hub serves a copy. */
export const TRUST_CONTEXT_URL = 'urn:parley:trust:v1';
export const TRUST_CONTEXT_PATH = '/contexts/trust-v1.json';

export const KINDS = ['OrganizationVerification', 'IssuerAccreditation', 'Endorsement', 'CompletedDeal'] as const;
export type Kind = (typeof KINDS)[number];

const TERMS = [...KINDS, 'key', 'legalName', 'inn', 'ogrn', 'verified', 'deal'];

export const TRUST_CONTEXT = {
  '@context': { '@protected': true, ...Object.fromEntries(TERMS.map((term) => [term, `urn:parley:trust#${term}`])) },
};
