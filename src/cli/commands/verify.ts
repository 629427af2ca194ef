import * as z from 'zod/mini';
import type { Json } from '../../protocol/data-integrity.ts';
import { isContract } from '../../protocol/deals/contract.ts';
import { didDocumentSchema, identityIn } from '../../protocol/public/did-document.ts';
import type { Anchor } from '../../protocol/public/directory-api.ts';
import { parseHandle } from '../../protocol/public/handle.ts';
import type { Report } from '../output.ts';
import { readAnchors, readDocument } from '../trust/files.ts';
import type { Verdict } from '../trust/verdict.ts';
import { verifyCard } from '../trust/verify-card.ts';
import { contractVerdict } from '../trust/verify-contract.ts';
import { verifyCredential } from '../trust/verify-credential.ts';

interface VerifyOptions {
  anchors?: string;
  chain?: string[];
  keys?: string;
}

function verifyDidDocument(json: Json): Verdict {
  const document = z.safeParse(didDocumentSchema, json).data;
  const handle = document && parseHandle(document.id);
  const signer = handle && identityIn(document, handle)?.signingKey;
  const failure = signer ? {} : { reason: 'bad-signature', why: 'it is incomplete, or its signature does not match' };
  return { kind: 'DID document', valid: !!signer, reason: 'ok', signer, ...failure };
}

async function judge(json: Json, anchors: Anchor[], options: VerifyOptions, asksStatus: boolean): Promise<Verdict> {
  if ('credentialSubject' in json || asksStatus) {
    const chain = await Promise.all((options.chain ?? []).map(readDocument));
    return verifyCredential([json, ...chain], anchors, asksStatus);
  }
  if (isContract(json)) return contractVerdict(json);
  if ('route_mode' in json) return verifyDidDocument(json);
  if ('capabilities' in json) return verifyCard(json, options.keys);
  return {
    kind: 'file',
    valid: false,
    reason: 'unknown-format',
    why: 'it is not a contract, credential, card or DID document',
  };
}

const verifier =
  (asksStatus: boolean) =>
  async (file: string, options: VerifyOptions): Promise<Report> => {
    const anchors = await readAnchors(options.anchors);
    const verdict = await judge(await readDocument(file), anchors, options, asksStatus);
    const { kind, valid, reason, why, signer, notes = [] } = verdict;
    const anchor = verdict.anchor ?? anchors.find(({ key }) => key === signer)?.name;
    const lack = anchors.length > 0 ? 'none of your anchors stands behind it' : 'you named no anchors';
    const trust = signer
      ? [`Signed by ${signer}.`, `That key is ${anchor ? `trusted, by way of ${anchor}` : `not trusted: ${lack}`}.`]
      : [];
    if (!valid) process.exitCode = 1;
    return {
      json: { valid, reason, detail: why, kind, signer, trusted: !!anchor, anchor, notes },
      lines: valid ? [`The ${kind} is valid.`, ...trust, ...notes] : [`The ${kind} is not valid: ${why}.`],
    };
  };

export const verify = verifier(false);
export const verifyWithStatus = verifier(true);
