import * as z from 'zod/mini';
import { proofSchema } from '../protocol/data-integrity.ts';
import * as field from '../protocol/fields.ts';
import { profileFields } from '../protocol/ru-profile.ts';
import { parseTime } from '../time/rfc3339.ts';
import { MAX_CLOCK_SKEW } from '../protocol/envelope.ts';
import { CREDENTIALS_V1, CREDENTIALS_V2, KINDS, type Kind } from './context.ts';

const optionalText = z.optional(z.string());
const optionalTime = z.optional(z.string().check(z.refine((text) => parseTime(text) !== undefined)));
const oneOrMore = <T extends z.ZodMiniType>(schema: T) => z.union([schema, z.array(schema).check(z.maxLength(16))]);

const statusEntrySchema = z.object({
  type: z.literal('BitstringStatusListEntry'),
  statusPurpose: z.enum(['revocation', 'suspension']),
  statusListIndex: z.string().check(z.regex(/^\d{1,9}$/)),
  statusListCredential: z.url({ protocol: /^https?$/ }).check(z.maxLength(500)),
  statusSize: z.optional(z.literal(1)),
});

export type StatusEntry = z.output<typeof statusEntrySchema>;

/** Versions 1.1 and 2.0 of the data model. Nothing is dropped or rewritten, since the proof covers every field. */
export const credentialSchema = z.looseObject({
  '@context': z.array(z.unknown()).check(z.refine(([first]) => first === CREDENTIALS_V1 || first === CREDENTIALS_V2)),
  id: optionalText,
  type: oneOrMore(z.string()).check(z.refine((type) => [type].flat().includes('VerifiableCredential'))),
  issuer: z.union([z.string(), z.looseObject({ id: z.string() })]),
  validFrom: optionalTime,
  validUntil: optionalTime,
  issuanceDate: optionalTime,
  expirationDate: optionalTime,
  credentialSubject: oneOrMore(z.looseObject({ id: optionalText })),
  credentialStatus: z.optional(oneOrMore(z.looseObject({}))),
  proof: z.extend(proofSchema, { expires: optionalTime }),
});

export type Credential = z.output<typeof credentialSchema>;

export const parseCredential = (json: unknown): Credential | undefined => z.safeParse(credentialSchema, json).data;

export const issuerOf = ({ issuer }: Credential): string => (typeof issuer === 'string' ? issuer : issuer.id);

export const kindOf = ({ type }: Credential): Kind | undefined => KINDS.find((kind) => [type].flat().includes(kind));

/** A credential about several subjects says nothing that we use. */
export const subjectOf = ({ credentialSubject }: Credential): Record<string, unknown> & { id?: string } =>
  Array.isArray(credentialSubject) ? {} : credentialSubject;

/** A handle can pass to someone else, so only a key says whom a credential is about. */
export function subjectKeyOf(credential: Credential): string | undefined {
  const { id, key = id } = subjectOf(credential);
  return z.safeParse(field.signingKey, key).data;
}

/** Undefined for an entry of a kind that we cannot check. */
export const statusEntriesOf = ({ credentialStatus = [] }: Credential): (StatusEntry | undefined)[] =>
  [credentialStatus].flat().map((entry) => z.safeParse(statusEntrySchema, entry).data);

const times = (...texts: (string | undefined)[]): number[] => texts.flatMap((text) => parseTime(text ?? '') ?? []);

export const startOf = ({ validFrom, issuanceDate }: Credential): number =>
  Math.max(0, ...times(validFrom, issuanceDate));

export const endOf = ({ validUntil, expirationDate, proof }: Credential): number =>
  Math.min(...times(validUntil, expirationDate, proof.expires));

export function dateProblem(credential: Credential, now: number): 'not-yet-valid' | 'expired' | undefined {
  if (startOf(credential) > now + MAX_CLOCK_SKEW) return 'not-yet-valid';
  return endOf(credential) <= now ? 'expired' : undefined;
}

/** The first of INN and OGRN (or OGRNIP) that is given and cannot be a real number. */
export function wrongNumber({ inn, ogrn }: Record<string, unknown>): 'inn' | 'ogrn' | undefined {
  // All zeros pass the check digits, and no region has the code 00.
  const isWrong = (schema: z.ZodMiniType<string>, digits: unknown) =>
    digits !== undefined && (z.safeParse(schema, digits).data?.startsWith('00') ?? true);
  if (isWrong(profileFields.inn, inn)) return 'inn';
  const areOfTwoKinds = typeof inn === 'string' && typeof ogrn === 'string' && ogrn.length - inn.length !== 3;
  return isWrong(profileFields.ogrn, ogrn) || areOfTwoKinds ? 'ogrn' : undefined;
}
