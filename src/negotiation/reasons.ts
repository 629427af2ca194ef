import { namesIn, type TermName, type Terms } from '../protocol/deals/terms.ts';
import type { Mandate } from './mandate.ts';
import { isLastOffer, type Talks } from './talks.ts';
import { pastLimits, position, utility, wishesOf } from './utility.ts';

/** Why a move was made: a template's key and its values. It tells of the mandate, so it is never sent. */
export type Reason =
  | { key: 'opening' }
  /** `gave` moved towards them, and `kept` did not. `beyond` is where their offer is past my limit. */
  | { key: 'conceded' | 'last-offer'; gave: TermName[]; kept: TermName[]; beyond: TermName[] }
  | { key: 'held'; beyond: TermName[] }
  | { key: 'good-enough' | 'last-chance'; utility: number }
  | { key: 'round-limit' | 'stalled'; beyond: TermName[]; utility: number; walkAway: number }
  | { key: 'by-hand' };

export function reasonForOffer(mandate: Mandate, talks: Talks, offer: Terms): Reason {
  const before = talks.mine.at(-1);
  if (!before) return { key: 'opening' };
  const beyond = pastLimits(mandate, talks.theirs.at(-1) ?? offer);
  const gave = wishesOf(mandate)
    .filter((wish) => position(wish, offer[wish.name]) < position(wish, before[wish.name]))
    .map(({ name }) => name);
  if (gave.length === 0) return { key: 'held', beyond };
  const kept = namesIn(mandate.terms).filter((name) => !gave.includes(name));
  return { key: isLastOffer(talks) ? 'last-offer' : 'conceded', gave, kept, beyond };
}

export const reasonForDeadlock = (key: 'round-limit' | 'stalled', mandate: Mandate, theirs: Terms): Reason => ({
  key,
  beyond: pastLimits(mandate, theirs),
  utility: utility(mandate, theirs),
  walkAway: mandate.walkAway,
});
