import type { HeldList } from '../protocol/public/directory-api.ts';
import { parseTime } from '../time/rfc3339.ts';
import { DAY } from '../time/units.ts';
import type { Problem } from './assessment.ts';
import {
  dateProblem,
  parseCredential,
  statusEntriesOf,
  subjectKeyOf,
  subjectOf,
  wrongNumber,
  type Credential,
  type StatusEntry,
} from './credential.ts';
import { checkProof, signerOf, type KnownKey } from './signer.ts';
import { readStatusList, type StatusList } from './status-list.ts';

/** Past this, a list no longer shows that a credential stands. It still shows that one was revoked. */
const MAX_LIST_AGE = DAY;

export interface Checked {
  credential?: Credential;
  /** The key that signed it, if the signature holds. */
  signer?: string;
  problem?: Problem;
  /** When the oldest list that it was held against was fetched. */
  statusAsOf?: number;
}

/** Asked only for a credential whose signature holds, with the key that signed it. */
export type ListSource = (url: string, signer: KnownKey) => Promise<HeldList | undefined>;

export const sourceOf =
  (held: HeldList[]): ListSource =>
  async (url) =>
    held.find((list) => list.url === url);

export type CheckOne = (credential: Credential | undefined, keys: KnownKey[]) => Promise<Checked>;

/** Without `listAt`, no status is looked at. */
export function createCheckOne(listAt: ListSource | undefined, now: number, check = checkProof): CheckOne {
  const lists = new Map<string, Promise<StatusList | undefined>>();

  async function statusIn(entry: StatusEntry | undefined, signer: KnownKey): Promise<Checked> {
    const source = entry && (await listAt?.(entry.statusListCredential, signer));
    if (!source) return { problem: 'status-unknown' };
    const name = `${signer.key} ${source.url}`;
    if (!lists.has(name)) lists.set(name, readStatusList(source.credential, [signer], check));
    const list = await lists.get(name);
    const isTheOne = list?.key === signer.key && (list.credential.id ?? source.url) === source.url;
    if (!isTheOne || !list.purposes.includes(entry.statusPurpose)) return { problem: 'status-unknown' };
    const [isSet, statusAsOf] = [list.isSet(Number(entry.statusListIndex)), parseTime(source.fetchedAt) ?? 0];
    if (isSet) return { problem: 'revoked', statusAsOf };
    const isCurrent = isSet === false && now - statusAsOf <= MAX_LIST_AGE && !dateProblem(list.credential, now);
    return { problem: isCurrent ? undefined : 'status-unknown', statusAsOf };
  }

  return async (credential, keys) => {
    if (!credential) return { problem: 'malformed' };
    const signer = await signerOf(credential, keys, check);
    if ('problem' in signer) return { credential, problem: signer.problem };
    const issuer = { key: signer.key, did: credential.proof.verificationMethod.replace(/#.*/, '') };
    const entries = listAt ? statusEntriesOf(credential) : [];
    const statuses = await Promise.all(entries.map((entry) => statusIn(entry, issuer)));
    const found = (problem: Problem) => (statuses.some((status) => status.problem === problem) ? problem : undefined);
    const digits = wrongNumber(subjectOf(credential)) && 'bad-number';
    const problem = found('revoked') ?? dateProblem(credential, now) ?? digits ?? found('status-unknown');
    const ages = statuses.flatMap(({ statusAsOf }) => statusAsOf ?? []);
    return { credential, signer: signer.key, problem, statusAsOf: ages.length > 0 ? Math.min(...ages) : undefined };
  };
}

/** One of a bundle may name the key behind another's issuer. That is only a hint, which the signature then tests. */
export const keysNamedIn = (credentials: (Credential | undefined)[]): KnownKey[] =>
  credentials.flatMap((credential) => {
    const key = credential && subjectKeyOf(credential);
    return key ? [{ key, did: subjectOf(credential).id }] : [];
  });

/** Checks every credential in full, whoever signed it, so it is for one's own files. It fetches nothing. */
export function createChecker(known: KnownKey[], held: HeldList[], now: number) {
  const checkOne = createCheckOne(sourceOf(held), now);
  return (bundle: unknown[]): Promise<Checked[]> => {
    const credentials = bundle.map(parseCredential);
    const keys = [...known, ...keysNamedIn(credentials)];
    return Promise.all(credentials.map((credential) => checkOne(credential, keys)));
  };
}

/** Where the status lists for these credentials are. */
export const statusUrlsOf = (bundle: unknown[]): string[] => [
  ...new Set(
    bundle
      .flatMap((json) => parseCredential(json) ?? [])
      .flatMap(statusEntriesOf)
      .flatMap((entry) => entry?.statusListCredential ?? []),
  ),
];
