import { describe, expect, test } from 'vitest';
import type { Interval } from '../time/intervals.ts';
import { DAY, HOUR } from '../time/units.ts';
import { nearestFixes } from './slot-fixes.ts';
import { rankSlots, type SlotSearch } from './slots.ts';

const MONDAY = Date.UTC(2027, 2, 1);
const on = (day: number, from: number, to = from + 1): Interval => [
  MONDAY + day * DAY + from * HOUR,
  MONDAY + day * DAY + to * HOUR,
];

const search = (change: Partial<SlotSearch>): SlotSearch => ({
  range: on(0, 0, 5 * 24),
  minutes: 60,
  limit: 3,
  zone: 'UTC',
  now: MONDAY,
  unavailable: [],
  events: [],
  ...change,
});
const slotsFor = (change: Partial<SlotSearch>) => rankSlots(search(change)).map(({ slot }) => slot);

describe('ranking', () => {
  test("prefers soon, on the hour and in the asker's daytime, one a day", () => {
    expect(slotsFor({})).toEqual([on(0, 10), on(1, 10), on(2, 10)]);
    expect(slotsFor({ zone: 'Asia/Kolkata', limit: 1 })).toEqual([on(0, 4.5)]);
    expect(rankSlots(search({}))[0]?.reason).toBe('soonest');
  });

  test('offers several on one day only when days run out, and never overlapping', () => {
    expect(slotsFor({ range: on(0, 10, 12) })).toEqual([on(0, 10), on(0, 11)]);
  });

  test('prefers a slot next to an event to one that splits free time', () => {
    const events = [on(0, 13)];
    expect(slotsFor({ events, unavailable: events, limit: 1 })).toEqual([on(0, 12)]);
  });

  test('offers nothing in the past, and avoids the next two hours', () => {
    expect(slotsFor({ now: on(0, 11)[0], limit: 1 })).toEqual([on(0, 13)]);
    expect(slotsFor({ now: on(6, 0)[0] })).toEqual([]);
  });

  test('puts a slot that is about to start after the same hour on the next three days', () => {
    const now = on(0, 15)[0] - 1000;
    expect(slotsFor({ now, window: [15 * 60, 16 * 60] })).toEqual([on(1, 15), on(2, 15), on(3, 15)]);
  });

  test('keeps to a demanded time and day, and only prefers a wished one', () => {
    const evening = { window: [18 * 60, 19 * 60], weekdays: [3] } satisfies Partial<SlotSearch>;
    expect(slotsFor(evening)).toEqual([on(2, 18)]);
    const wished = rankSlots(search({ ...evening, timeIsWish: true, daysAreWish: true }));
    expect(wished.map(({ reason }) => reason)).toEqual(['as-wished', 'outside-wish', 'outside-wish']);
    expect(wished[0]?.slot).toEqual(on(2, 18));
  });
});

describe('the nearest fixes', () => {
  test('are another time of day, the longest shorter meeting, and a later day', () => {
    const blocked = search({ range: on(0, 0, 24), window: [600, 720], unavailable: [on(0, 0, 11.25), on(0, 13, 24)] });
    expect(rankSlots(blocked)).toEqual([]);
    expect(nearestFixes(blocked, MONDAY + 7 * DAY)).toEqual([
      { change: 'other-time-of-day', slot: on(0, 11.25) },
      { change: 'shorter', slot: on(0, 11.25, 12) },
      { change: 'later', slot: on(1, 10) },
    ]);
  });

  test('never reach past what is known', () => {
    expect(nearestFixes(search({ range: on(0, 0, 24), unavailable: [on(0, 0, 48)] }), MONDAY + 2 * DAY)).toEqual([]);
  });
});
