import { createLocalJWKSet, decodeProtectedHeader, flattenedVerify } from 'jose';
import * as z from 'zod/mini';
import type { CardFacts } from '../../../protocol/plain/card-facts.ts';
import type { PeerResponse } from '../../outbound/peer-json.ts';
import { signedForms } from './canonical.ts';
import { JWKS_PATH } from './signing.ts';

export type GetJson = (url: string) => Promise<PeerResponse>;
type Verdict = CardFacts['signature'];

const MAX_SIGNATURES = 3;
const signatureSchema = z.object({ protected: z.string(), signature: z.string() });
const keySetSchema = z.object({ keys: z.array(z.looseObject({})) });

/** Anyone can sign with a key of their own, so only one on the card's domain, or a parent of it, says anything. */
const isOperators = (keys: URL, card: URL): boolean =>
  keys.host === card.host || (!keys.port && card.hostname.endsWith(`.${keys.hostname}`));

async function checkOne(entry: unknown, card: Record<string, unknown>, at: URL, get: GetJson): Promise<Verdict> {
  const jws = z.parse(signatureSchema, entry);
  const keysUrl = new URL(decodeProtectedHeader(jws).jku ?? JWKS_PATH, at);
  const response = isOperators(keysUrl, at) ? await get(keysUrl.href) : undefined;
  const published = response && 'json' in response ? z.safeParse(keySetSchema, response.json).data : undefined;
  if (!published) return 'declared';
  const keys = createLocalJWKSet(published);
  const payloads = [...signedForms(card)].map((form) => Buffer.from(form).toString('base64url'));
  await Promise.any(payloads.map((payload) => flattenedVerify({ ...jws, payload }, keys)));
  return 'checked';
}

/** One good signature is enough, since an operator who changes keys signs with both. */
export async function checkSignature(card: Record<string, unknown>, at: URL, get: GetJson): Promise<Verdict> {
  const entries = [card.signatures ?? []].flat().slice(0, MAX_SIGNATURES);
  const verdicts = await Promise.all(entries.map((entry) => checkOne(entry, card, at, get).catch(() => 'failed')));
  return (['checked', 'failed'] as const).find((verdict) => verdicts.includes(verdict)) ?? 'declared';
}
