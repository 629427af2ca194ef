import type { Role, Terms } from '../protocol/deals/terms.ts';

/** All that a side knows when it is its turn, besides its mandate. It has no room for anybody's words. */
export interface Talks {
  role: Role;
  rounds: number;
  /** Oldest first. The buyer opens, so a seller has always seen one offer more than it has made. */
  mine: Terms[];
  theirs: Terms[];
}

/** 0 at a side's first offer and 1 at its last. */
export const progress = ({ mine, rounds }: Talks): number => (rounds > 1 ? Math.min(1, mine.length / (rounds - 1)) : 1);

export const isLastOffer = ({ mine, rounds }: Talks): boolean => mine.length >= rounds - 1;
