import { verify } from '../keys.ts';
import {
  bindingsOf,
  expiryOf,
  isOver,
  lastOf,
  lastOffer,
  offersBy,
  roleOf,
  rootOf,
  turnOf,
  type Chain,
} from './chain.ts';
import { hashOf, isOffer, LONGEST_VALIDITY, type DealStep, type Offer, type Phase, type StepOf } from './step.ts';
import { fromSigned, namesIn, sameTerms } from './terms.ts';

// The state machine: what may follow what.

export const FAULTS = {
  'bad-signature': 'is not signed by its sender',
  'wrong-party': 'is not between the two parties of this deal',
  'out-of-place': 'does not follow from the step before it',
  'out-of-turn': 'is out of turn',
  'out-of-time': 'is dated outside the time of the step that it answers, or has an expiry that it may not have',
  'past-round-limit': 'is past the round limit, or changes it when it may not',
  'wrong-terms': 'does not have the terms under discussion',
  'wrong-root': 'signs another history',
} as const;

export type Fault = keyof typeof FAULTS;

const FOLLOWS: Record<Phase, Phase[]> = {
  CFP: ['PROPOSE'],
  PROPOSE: ['COUNTER', 'ACCEPT'],
  COUNTER: ['COUNTER', 'ACCEPT'],
  ACCEPT: ['BINDING'],
  BINDING: ['BINDING'],
  REJECT: [],
};

const isSigned = ({ sig, ...step }: DealStep): boolean => verify('deal-step', step, sig, step.from);

/** An answer is never dated before the step that it answers, so one that expires before its own date can have none. */
function hasBadExpiry({ at, expires }: { at: string; expires: string }): boolean {
  const validity = Date.parse(expires) - Date.parse(at);
  return validity < 0 || validity > LONGEST_VALIDITY;
}

function faultInCall(call: StepOf<'CFP'>): Fault | undefined {
  if (call.index !== 0 || call.prev !== null) return 'out-of-place';
  if (call.from !== call.buyer.key || call.to !== call.seller.key || call.from === call.to) return 'wrong-party';
  if (hasBadExpiry(call)) return 'out-of-time';
  return isSigned(call) ? undefined : 'bad-signature';
}

/** A proposal may add the seller's own terms and shorten the talks. Only a person can lengthen them. */
function faultInOffer(chain: Chain, offer: Offer): Fault | undefined {
  const before = lastOffer(chain);
  const [asked, offered] = [fromSigned(before.terms), fromSigned(offer.terms)];
  const all = namesIn(asked, offered).length;
  if (namesIn(offered).length < all || (offer.phase === 'COUNTER' && namesIn(asked).length < all)) return 'wrong-terms';
  if (offer.phase === 'PROPOSE') return offer.rounds <= before.rounds ? undefined : 'past-round-limit';
  const round = offersBy(chain, roleOf(chain, offer)).length + 1;
  const limit = offer.byHand ? Math.max(before.rounds, round) : before.rounds;
  return offer.rounds === limit && round <= limit ? undefined : 'past-round-limit';
}

function faultInContent(chain: Chain, step: DealStep): Fault | undefined {
  const role = roleOf(chain, step);
  if (isOver(chain)) return 'out-of-turn';
  if (Date.parse(step.at) < Date.parse(lastOf(chain).at)) return 'out-of-time';
  if (step.phase === 'REJECT') {
    return bindingsOf(chain).some(({ from }) => from === step.from) ? 'out-of-turn' : undefined;
  }
  if (role !== turnOf(chain) || !FOLLOWS[lastOf(chain).phase].includes(step.phase)) return 'out-of-turn';
  if (Date.parse(step.at) > expiryOf(chain) || hasBadExpiry(step)) return 'out-of-time';
  if (isOffer(step)) return faultInOffer(chain, step);
  if (step.phase === 'ACCEPT') return undefined;
  if (!sameTerms(fromSigned(step.terms), fromSigned(lastOffer(chain).terms))) return 'wrong-terms';
  return step.root === rootOf(chain) ? undefined : 'wrong-root';
}

/** Undefined where the step may be added to the chain. */
export function faultIn(chain: Chain, step: DealStep): Fault | undefined {
  const [call] = chain;
  const [from, to] = step.from === call.from ? [call.from, call.to] : [call.to, call.from];
  if (step.deal !== call.deal || step.from !== from || step.to !== to) return 'wrong-party';
  if (step.index !== chain.length || step.prev !== hashOf(lastOf(chain))) return 'out-of-place';
  return faultInContent(chain, step) ?? (isSigned(step) ? undefined : 'bad-signature');
}

export type Checked = { ok: true; chain: Chain } | { ok: false; fault: Fault; index: number };

/** `known` steps at the start have been checked before. */
export function checkChain(steps: DealStep[], known = 0): Checked {
  const [call, ...rest] = steps;
  if (call?.phase !== 'CFP') return { ok: false, fault: 'out-of-turn', index: 0 };
  const first = known > 0 ? undefined : faultInCall(call);
  if (first) return { ok: false, fault: first, index: 0 };
  const chain: Chain = [call];
  for (const step of rest) {
    const fault = chain.length < known ? undefined : faultIn(chain, step);
    if (fault) return { ok: false, fault, index: chain.length };
    chain.push(step);
  }
  return { ok: true, chain };
}

/**
 * Adds the other side's steps to my chain, which comes back itself if they hold no news. The two copies may part
 * only where their REJECT crossed my last steps on the way, and then the REJECT stands.
 */
export function mergeSteps(mine: Chain, steps: DealStep[], myKey: string): Checked {
  const isKnown = (step: DealStep) =>
    mine.slice(step.index, step.index + 1).some((own) => hashOf(own) === hashOf(step));
  const news = steps.filter((step) => !isKnown(step));
  const parting = news[0]?.index;
  if (parting === undefined) return { ok: true, chain: mine };
  const crossed = mine.slice(parting);
  const isMineToLose = crossed.every(({ from }) => from === myKey) && news.every(({ to }) => to === myKey);
  if (parting === 0 || parting > mine.length || !isMineToLose)
    return { ok: false, fault: 'out-of-place', index: parting };
  const checked = checkChain([...mine.slice(0, parting), ...news], parting);
  if (!checked.ok || crossed.length === 0) return checked;
  if (isOver(mine)) return { ok: true, chain: mine };
  return lastOf(checked.chain).phase === 'REJECT' ? checked : { ok: false, fault: 'out-of-turn', index: parting };
}
