import { formatTime } from '../../../time/rfc3339.ts';
import { DAY } from '../../../time/units.ts';
import { signingKeyFrom } from '../../keys.ts';
import { lastOffer, nextStep, openChain, rootOf, type Chain } from '../chain.ts';
import type { StepBody } from '../step.ts';
import type { Role } from '../terms.ts';

export const NOW = Date.UTC(2027, 0, 4);
export const expires = formatTime(NOW + DAY);
export const keyFrom = (seed: number) => signingKeyFrom(new Uint8Array(32).fill(seed));
export const KEYS = { buyer: keyFrom(1), seller: keyFrom(2) };

const termsAt = (rubles: number) => ({ price_kopecks: rubles * 100, delivery_days: 7 });

export const counter = (rubles: number) => ({ phase: 'COUNTER', terms: termsAt(rubles), rounds: 2, expires }) as const;
export const ACCEPT = { phase: 'ACCEPT', expires } as const;
export const REJECT = { phase: 'REJECT', reason: 'walked-away' } as const;

export const binding = (chain: Chain) =>
  ({ phase: 'BINDING', expires, root: rootOf(chain), terms: lastOffer(chain).terms, confirmedByHuman: true }) as const;

export const stepAfter = (chain: Chain, role: Role, body: StepBody, now = NOW) =>
  nextStep(chain, body, KEYS[role], now);

export const after = (chain: Chain, role: Role, body: StepBody): Chain => [...chain, stepAfter(chain, role, body)];

/** CFP, PROPOSE, two COUNTERs, the buyer's ACCEPT and both signatures. */
export function signedChain(deal = '6f1c0e9a-3b52-4d7e-8a10-2c4f5b6d7e80'): Chain {
  const seller = { key: KEYS.seller.did, did: 'did:aip:hub.example:sofas', name: 'Sofa Shop' };
  const parties = { buyer: { key: KEYS.buyer.did }, seller, item: 'oslo', published: 'A'.repeat(43) };
  let chain = openChain(deal, { ...counter(30_000), ...parties, phase: 'CFP' }, KEYS.buyer, NOW);
  chain = after(chain, 'seller', { ...counter(45_000), phase: 'PROPOSE', itemName: 'Oslo sofa' });
  chain = after(chain, 'buyer', { ...counter(36_000), note: 'Third floor, no lift' });
  chain = after(chain, 'seller', counter(39_000));
  chain = after(chain, 'buyer', ACCEPT);
  chain = after(chain, 'buyer', binding(chain));
  return after(chain, 'seller', binding(chain));
}
