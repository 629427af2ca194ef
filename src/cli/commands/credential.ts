import { existsSync } from 'node:fs';
import * as z from 'zod/mini';
import { signingKey } from '../../protocol/fields.ts';
import { didOf } from '../../protocol/public/handle.ts';
import { operatorName } from '../../protocol/ru-profile.ts';
import { formatTime } from '../../time/rfc3339.ts';
import { parseCredential, statusEntriesOf, wrongNumber } from '../../trust/credential.ts';
import { issueCredential, type Subject } from '../../trust/issue.ts';
import { CommandFailure, misuse } from '../failure.ts';
import { warn, type Report } from '../output.ts';
import { fileExists, pretty, requireWritableFolder, saveFile } from '../save-file.ts';
import { readDocument } from '../trust/files.ts';
import { openIssuer, type Issuer } from '../trust/issuer-folder.ts';
import { handleIn, lookUp } from '../trust/network.ts';
import { publishList } from '../trust/publishing.ts';

const KINDS = {
  organization: 'OrganizationVerification',
  issuer: 'IssuerAccreditation',
  endorsement: 'Endorsement',
} as const;

const WRONG = {
  inn: 'That is not an INN: it has 10 or 12 digits, and its check digits must match.',
  ogrn: 'That is not an OGRN: it has 13 digits with a 10-digit INN, or 15 with a 12-digit one, and the last must match.',
};

interface IssueOptions {
  issuer: string;
  out: string;
  kind: keyof typeof KINDS;
  legalName?: string;
  inn?: string;
  ogrn?: string;
  key?: string;
  days: number;
}

function claimsIn({ kind, ...options }: IssueOptions) {
  const [inn, ogrn] = [options.inn, options.ogrn].map((digits) => digits?.replace(/\s/g, ''));
  const wrong = wrongNumber({ inn, ogrn });
  if (wrong) throw new CommandFailure('bad-number', WRONG[wrong]);
  const legalName = z.safeParse(operatorName, options.legalName).data;
  if (!legalName && kind !== 'endorsement') throw misuse('Give --legal-name, of at most 300 characters.');
  return { legalName, inn, ogrn };
}

async function subjectIn(text: string, given?: string): Promise<Subject> {
  const isKey = text.startsWith('did:key:');
  const key = isKey ? text : (given ?? (await lookUp(handleIn(text))).identity.signingKey);
  if (!z.safeParse(signingKey, key).success) throw misuse('A key looks like did:key:z6Mk…, and is 56 characters long.');
  return { id: isKey ? text : didOf(handleIn(text)), key };
}

export async function issue(text: string, options: IssueOptions): Promise<Report> {
  const [issuer, claims] = [await openIssuer(options.issuer), claimsIn(options)];
  if (existsSync(options.out)) throw fileExists(options.out);
  await requireWritableFolder(options.out);
  const subject = await subjectIn(text, options.key);
  const draft = { issuer, subject, claims, kind: KINDS[options.kind], validDays: options.days };
  const { index, credential } = await issuer.record((index) =>
    issueCredential({ ...draft, status: { url: issuer.statusUrl, index } }, Date.now()),
  );
  await saveFile(options.out, pretty(credential));
  const list = await publishList(issuer).catch((error: Error) =>
    warn(`${error.message} The credential counts only once "parley issuer publish" has succeeded.`),
  );
  return {
    json: {
      number: index,
      subject: subject.id,
      key: subject.key,
      file: options.out,
      published: list?.published ?? false,
    },
    lines: [`Credential ${index}, for the key ${subject.key}, is in ${options.out}.`, ...(list ? [list.line] : [])],
  };
}

async function numberOf(text: string, { statusUrl }: Issuer): Promise<number> {
  if (/^\d+$/.test(text)) return Number(text);
  const credential = parseCredential(await readDocument(text));
  const entry = credential && statusEntriesOf(credential).find((one) => one?.statusListCredential === statusUrl);
  return Number(entry?.statusListIndex);
}

export async function revoke(text: string, options: { issuer: string }): Promise<Report> {
  const issuer = await openIssuer(options.issuer);
  const number = await numberOf(text, issuer);
  if (!(await issuer.issued()).includes(number)) {
    throw new CommandFailure('not-issued', 'This issuer did not issue that. "parley issuer show" lists what it did.');
  }
  await issuer.revoke(number, formatTime(Date.now()));
  const { published, line } = await publishList(issuer).catch((error: Error) => {
    throw new CommandFailure(
      'not-published',
      `${error.message} Nobody sees the revocation until "parley issuer publish" succeeds.`,
    );
  });
  return { json: { number, published }, lines: [`Credential ${number} is revoked.`, line] };
}
