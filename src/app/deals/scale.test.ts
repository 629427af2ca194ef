import { expect, test } from 'vitest';
import { spreadOut, ticksAround } from './scale.ts';

test('ticks are round, enclose every value, and are never finer than the term', () => {
  expect(ticksAround([26_000, 47_000], 0.01)).toEqual([25_000, 30_000, 35_000, 40_000, 45_000, 50_000]);
  expect(ticksAround([0.995, 0.999], 0.0001)).toEqual([0.995, 0.996, 0.997, 0.998, 0.999]);
  expect(ticksAround([3, 3], 1)).toEqual([3, 4]);
});

test('labels keep their order, and stay apart and inside', () => {
  expect(spreadOut([100, 10, 12, 100], 20, 100)).toEqual([80, 10, 30, 100]);
});
