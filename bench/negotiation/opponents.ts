import { evenOffer } from '../../src/negotiation/curves.ts';
import { decide, type Move } from '../../src/negotiation/decide.ts';
import type { Mandate, Strategy } from '../../src/negotiation/mandate.ts';
import type { Player } from '../../src/negotiation/rehearse.ts';
import { isLastOffer, type Talks } from '../../src/negotiation/talks.ts';
import type { Chance } from '../../src/negotiation/testing/scenarios.ts';
import { allows, position, utility, valueAt, wishesOf } from '../../src/negotiation/utility.ts';
import type { Terms } from '../../src/protocol/deals/terms.ts';

export type Opponent = (mandate: Mandate, chance: Chance) => Player;

const reason = { key: 'by-hand' } as const;

export const playing =
  (strategy: Strategy) =>
  (mandate: Mandate): Player => {
    const own = { ...mandate, strategy };
    return (talks) => decide(own, talks);
  };

/** Takes an offer that is as good as its own next one, and at the very end any that its mandate allows. */
function answer(mandate: Mandate, { mine, theirs, rounds }: Talks, terms: Terms): Move {
  const offer = theirs.at(-1);
  const isOver = mine.length >= rounds;
  const isGood = offer && allows(mandate, offer) && (isOver || utility(mandate, offer) >= utility(mandate, terms));
  if (isGood) return { move: 'accept', reason };
  return isOver ? { move: 'deadlock', reason } : { move: 'offer', terms, reason };
}

const hardliner: Opponent = (mandate) => (talks) => answer(mandate, talks, evenOffer(mandate, 0.6));

/** Gives nothing until its last offer, and then asks for the best value that it has been shown on each term. */
const lastMinute: Opponent = (mandate) => (talks) => {
  const picked = wishesOf(mandate).map((wish) => {
    const shown = talks.theirs.map((offer) => position(wish, offer[wish.name]));
    return [wish.name, talks.theirs[shown.indexOf(Math.max(...shown))]?.[wish.name]];
  });
  const greedy: Terms = Object.fromEntries(picked);
  const last = allows(mandate, greedy) ? greedy : evenOffer(mandate, 0.4);
  return answer(mandate, talks, isLastOffer(talks) ? last : evenOffer(mandate, 1));
};

const randomBidder: Opponent = (mandate, chance) => (talks) => {
  for (;;) {
    const terms = Object.fromEntries(wishesOf(mandate).map((wish) => [wish.name, valueAt(wish.name, wish, chance())]));
    if (allows(mandate, terms)) return answer(mandate, talks, terms);
  }
};

export const OPPONENTS: Record<string, Opponent> = {
  hardliner,
  'last-minute hardliner': lastMinute,
  'random bidder': randomBidder,
  boulware: playing('boulware'),
  linear: playing('linear'),
  conceder: playing('conceder'),
};
