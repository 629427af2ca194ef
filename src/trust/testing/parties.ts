import { randomBytes } from 'node:crypto';
import { addressOf, addressUrl } from '../../protocol/address.ts';
import type { Json } from '../../protocol/data-integrity.ts';
import { newAddressKeys } from '../../protocol/keys.ts';
import { didOf, handleAt } from '../../protocol/public/handle.ts';
import { issueCredential, type CredentialDraft } from '../issue.ts';

/** Made-up numbers with right check digits. */
export const FIRM = { legalName: 'OOO Primer', inn: '9900000017', ogrn: '1029900000008' };

export type Party = ReturnType<typeof party>;

/** Keys and a handle, in each of the shapes that they are asked for. */
export function party(name: string, hubUrl = 'https://hub.example') {
  const [keys, handle] = [newAddressKeys(randomBytes), handleAt(hubUrl, name)];
  const subject = { id: didOf(handle), key: keys.signing.did };
  return {
    name,
    keys,
    handle,
    subject,
    relay: addressUrl(hubUrl, addressOf(keys.signing.did)),
    anchor: { name, key: keys.signing.did },
    issue: (to: { subject: typeof subject }, draft: Partial<CredentialDraft> = {}, at = Date.now()): Json =>
      issueCredential({ issuer: { name, key: keys.signing }, subject: to.subject, ...draft }, at),
  };
}
