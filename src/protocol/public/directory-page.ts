import * as z from 'zod/mini';
import type { Json } from '../data-integrity.ts';
import * as field from '../fields.ts';
import { sign, verify, type AddressKeys } from '../keys.ts';
import { ruProfileSchema, type RuProfile } from '../ru-profile.ts';
import { cleanText, TEXT_LIMITS } from '../text.ts';
import { didDocumentSchema, identityIn, signDidDocument, type Identity } from './did-document.ts';
import type { Handle } from './handle.ts';

export const MAX_PAGE_BYTES = 256 * 1024;
export const MAX_CREDENTIALS = 16;

export const jsonObject = z.record(z.string(), z.unknown());

/** Everything that a public agent says of itself, under one signature. Its version is the DID document's. */
export const pageSchema = z.looseObject({
  document: didDocumentSchema,
  name: z.string().check(
    z.minLength(1),
    z.maxLength(TEXT_LIMITS.name),
    z.refine((name) => name === cleanText(name)),
  ),
  card: z.optional(jsonObject),
  /** Kept as it was signed. Parse it with `ruProfileSchema` before showing it. */
  profile: z.optional(z.custom<RuProfile>((profile) => z.safeParse(ruProfileSchema, profile).success)),
  /** Its own, and those that lead from their issuers to an anchor. */
  credentials: z.array(jsonObject).check(z.maxLength(MAX_CREDENTIALS)),
  /** Text by file name, such as `llms.txt` and `terms.json`. */
  files: z.record(z.string().check(z.regex(/^[a-z0-9-]{1,40}\.(txt|json)$/)), z.string()),
  sig: field.signature,
});

export type Page = z.output<typeof pageSchema>;

export interface PageDraft {
  handle: Handle;
  keys: AddressKeys;
  name: string;
  relay: string;
  direct?: string;
  card?: Json;
  profile?: RuProfile;
  credentials?: Json[];
  files?: Record<string, string>;
}

export function signPage(draft: PageDraft, now: number): Page {
  const { name, card, profile, credentials = [], files = {} } = draft;
  const page = { document: signDidDocument(draft, now), name: cleanText(name), card, profile, credentials, files };
  return { ...page, sig: sign('public-page', page, draft.keys.signing) };
}

/** Undefined unless the page is this handle's, and all of it is signed by the key in its DID document. */
export function ownerOf({ sig, ...page }: Page, handle: Handle): Identity | undefined {
  const identity = identityIn(page.document, handle);
  return identity && verify('public-page', page, sig, identity.signingKey) ? identity : undefined;
}
