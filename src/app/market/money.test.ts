import { expect, test } from 'vitest';
import { kopecksIn } from './money.ts';

test.each([
  ['40000', 4_000_000],
  ['40 000 ₽', 4_000_000],
  ['40,000', 4_000_000],
  ['1 200,50', 120_050],
  ['1,200.5', 120_050],
  ['0', 0],
  ['', undefined],
  ['-5', undefined],
  ['40k', undefined],
  ['1,2,3', undefined],
])('a price typed as "%s" is %s kopecks', (typed, kopecks) => expect(kopecksIn(typed)).toBe(kopecks));
