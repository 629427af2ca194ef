import { isJcsProof } from '../protocol/data-integrity.ts';
import type { Anchor, Entry, HeldList } from '../protocol/public/directory-api.ts';
import { signingKeyIn } from '../protocol/public/did-document.ts';
import type { Assessment, Objection, Reason, ShownCredential } from './assessment.ts';
import { createCheckOne, keysNamedIn, sourceOf, type Checked, type ListSource } from './check.ts';
import { endOf, issuerOf, kindOf, subjectKeyOf, subjectOf, type Credential } from './credential.ts';
import { countDeals } from './deals.ts';
import { buildGraph, isVerification, shownText, type Graph, type Standing } from './graph.ts';
import type { Subject } from './issue.ts';
import { checkFromAnchors } from './reach.ts';
import { checkProof } from './signer.ts';

/** What a credential is worth from an issuer with full authority. Only an agent's best one counts. */
const WORTH = { verified: 0.6, accredited: 0.6, endorsed: 0.2 } as const;
/** Deals multiply what the credentials earned, so that they are lost with them. This much would bring 0.6 to 1. */
const MOST_FROM_DEALS = 2 / 3;
/** The number of first deals, each with another buyer, that earn half of that. */
const HALF_WAY = 10;

interface Edge {
  shown: ShownCredential;
  reason?: Reason;
}

function codeOf(credential: Credential): keyof typeof WORTH | undefined {
  if (isVerification(credential)) return 'verified';
  const kind = kindOf(credential);
  return kind === 'IssuerAccreditation' ? 'accredited' : kind === 'Endorsement' ? 'endorsed' : undefined;
}

function show(credential: Credential, from: Standing | undefined): ShownCredential {
  const { legalName, inn, ogrn } = subjectOf(credential);
  const claimed = typeof credential.issuer === 'string' ? undefined : credential.issuer.name;
  return {
    kind: kindOf(credential),
    issuer: from?.name ?? shownText(claimed) ?? shownText(issuerOf(credential)),
    anchor: from?.anchor,
    legalName: shownText(legalName),
    inn: shownText(inn),
    ogrn: shownText(ogrn),
    validUntil: Number.isFinite(endOf(credential)) ? endOf(credential) : undefined,
  };
}

function edgeTo(agent: Subject, { credential, signer, problem, statusAsOf }: Checked, graph: Graph): Edge {
  if (!credential) return { shown: { objection: problem } };
  const code = codeOf(credential);
  const from =
    graph.issuers.get(signer ?? '') ?? (code === 'endorsed' ? graph.organizations.get(signer ?? '') : undefined);
  const shown = { ...show(credential, from), issuerKey: signer, statusAsOf };
  const refuse = (objection: Objection): Edge => ({ shown: { ...shown, objection } });
  const { id = agent.id } = subjectOf(credential);
  if (!signer) return refuse(problem ?? 'untrusted-issuer');
  if (subjectKeyOf(credential) !== agent.key || (id !== agent.id && id !== agent.key)) return refuse('other-subject');
  if (problem) return refuse(problem);
  if (signer === agent.key) return refuse('self-issued');
  if (!code) return refuse('other-type');
  if (!from) return refuse('untrusted-issuer');
  return { shown, reason: { code, issuer: from.name, anchor: from.anchor, effect: WORTH[code] * from.authority } };
}

/** Only what the agent signed into its own page can count against it, so nobody else can bring it down. */
function faultsOf(shown: ShownCredential[], operator?: { inn: string; ogrn: string }) {
  const differs = (declared?: string, verified?: string) => !!declared && !!verified && declared !== verified;
  const verifications = shown.filter(({ kind, anchor }) => kind === 'OrganizationVerification' && anchor);
  const faults = {
    revoked: verifications.some(({ objection }) => objection === 'revoked'),
    'failed-check': shown.some(({ objection }) => objection === 'bad-signature' || objection === 'bad-number'),
    'profile-mismatch': verifications.some(
      ({ objection, inn, ogrn }) => !objection && (differs(operator?.inn, inn) || differs(operator?.ogrn, ogrn)),
    ),
  };
  return (['revoked', 'failed-check', 'profile-mismatch'] as const).filter((code) => faults[code]);
}

/** Scores a page whose signature has been checked, as `fetchAgent` does. It fetches nothing itself. */
export async function assess(
  { page, references, statusLists }: Entry & { statusLists: HeldList[] | ListSource },
  anchors: Anchor[],
  now: number,
  proofs = checkProof,
): Promise<Assessment> {
  const agent = { id: page.document.id, key: signingKeyIn(page.document) };
  const check = createCheckOne(Array.isArray(statusLists) ? sourceOf(statusLists) : statusLists, now, proofs);
  const reached = await checkFromAnchors(page.credentials, anchors, agent.key, check);
  // The rest earn nothing. Where the proof is cheap it is still checked, to say what else is wrong with them.
  const glance = createCheckOne(undefined, now, proofs);
  const keys = [...anchors, { did: agent.id, key: agent.key }, ...keysNamedIn(reached.map((one) => one.credential))];
  const checked = await Promise.all(
    reached.map(async (one) =>
      one.credential && !one.signer && !one.problem && isJcsProof(one.credential.proof)
        ? glance(one.credential, keys)
        : one,
    ),
  );
  const graph = buildGraph(checked, anchors, agent.key);
  const signers = new Set(checked.map(({ signer }) => signer).filter((key) => key && key !== agent.key));
  const isAboutAnIssuer = ({ credential, signer }: Checked) =>
    signer && credential && signers.has(subjectKeyOf(credential));
  const edges = checked.filter((one) => !isAboutAnIssuer(one)).map((one) => edgeTo(agent, one, graph));
  const credentials = edges.map(({ shown }) => shown);

  const [best] = edges.flatMap(({ reason }) => reason ?? []).toSorted((one, other) => other.effect - one.effect);
  const lack = anchors.length === 0 ? 'no-anchors' : credentials.length === 0 ? 'no-credentials' : 'nothing-counts';
  const reasons: Reason[] = [best ?? { code: lack, effect: 0 }];
  const total = () => reasons.reduce((sum, { effect }) => sum + effect, 0);
  if (best) {
    const seller = { key: agent.key, inns: credentials.map(({ inn }) => inn) };
    const { volume, ...counts } = await countDeals(references, seller, anchors, check);
    const effect = (best.effect * MOST_FROM_DEALS * volume) / (volume + HALF_WAY);
    if (volume > 0) reasons.push({ code: 'deals', ...counts, effect });
  }
  for (const code of faultsOf(credentials, page.profile?.operator)) reasons.push({ code, effect: -total() / 2 || 0 });
  return { score: Number(total().toFixed(3)), reasons, credentials };
}
