import { expect, test } from 'vitest';
import { HOUR } from '../time/units.ts';
import { spellPriceAndStock, spellSlot } from './wording.ts';

test('a slot names its day once, unless it ends on another in that zone', () => {
  const start = Date.parse('2027-03-08T20:30:00Z');
  expect(spellSlot([start, start + HOUR], 'UTC')).toMatch(/^Mon,? 8 Mar 2027, 20:30–21:30$/);
  expect(spellSlot([start, start + HOUR], 'Europe/Moscow')).toMatch(/8 Mar 2027, 23:30 – Tue,? 9 Mar 2027, 00:30$/);
});

test('a price shows kopecks only if it has some', () => {
  expect([4_290_000, 120_050, 0, null].map((kopecks) => spellPriceAndStock(kopecks, true))).toEqual([
    '42,900 RUB',
    '1,200.50 RUB',
    '0 RUB',
    'price on request',
  ]);
});
