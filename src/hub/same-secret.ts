import { hash, timingSafeEqual } from 'node:crypto';

/** The time that it takes says nothing of where, or in what length, the two differ. */
export const isSameSecret = (one: string, other: string): boolean =>
  timingSafeEqual(hash('sha256', one, 'buffer'), hash('sha256', other, 'buffer'));
