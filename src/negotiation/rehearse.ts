import { otherRole, type Role, type Terms } from '../protocol/deals/terms.ts';
import { decide, type Move } from './decide.ts';
import type { Mandate } from './mandate.ts';
import type { Talks } from './talks.ts';

export type Player = (talks: Talks) => Move;

export interface Rehearsal {
  outcome: 'agreed' | 'rejected' | 'deadlock';
  terms?: Terms;
  moves: (Move & { by: Role; round: number })[];
}

const OUTCOMES = { accept: 'agreed', reject: 'rejected', deadlock: 'deadlock' } as const;

/** Each player is shown the offers and nothing else. */
export function play(players: Record<Role, Player>, rounds: number): Rehearsal {
  const offers: Record<Role, Terms[]> = { buyer: [], seller: [] };
  const moves: Rehearsal['moves'] = [];
  for (let role: Role = 'buyer'; ; role = otherRole(role)) {
    const [mine, theirs] = [offers[role], offers[otherRole(role)]];
    const move = players[role]({ role, rounds, mine, theirs });
    moves.push({ ...move, by: role, round: Math.min(rounds, mine.length + 1) });
    if (move.move !== 'offer') {
      return { outcome: OUTCOMES[move.move], terms: move.move === 'accept' ? theirs.at(-1) : undefined, moves };
    }
    offers[role] = [...mine, move.terms];
  }
}

export function rehearse({ buyer, seller }: Record<Role, Mandate>): Rehearsal {
  const rounds = Math.min(buyer.maxRounds, seller.maxRounds);
  return play(
    {
      // The buyer opens before it has heard how many rounds the seller will give.
      buyer: (talks) => decide(buyer, talks.theirs.length > 0 ? talks : { ...talks, rounds: buyer.maxRounds }),
      seller: (talks) => decide(seller, talks),
    },
    rounds,
  );
}
