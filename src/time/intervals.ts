import { ceilTo, floorTo } from './units.ts';

/** `[start, end)` in milliseconds since 1970, UTC. */
export type Interval = readonly [start: number, end: number];

export const overlaps = (a: Interval, b: Interval): boolean => a[0] < b[1] && b[0] < a[1];
export const contains = (outer: Interval, inner: Interval): boolean => outer[0] <= inner[0] && inner[1] <= outer[1];
export const sameInterval = (a: Interval, b: Interval): boolean => a[0] === b[0] && a[1] === b[1];

/** Sorts, drops empty intervals, and joins those that overlap or touch. */
export function merge(intervals: readonly Interval[]): Interval[] {
  const merged: [number, number][] = [];
  for (const [start, end] of intervals.toSorted((a, b) => a[0] - b[0])) {
    if (end <= start) continue;
    const last = merged.at(-1);
    if (last && start <= last[1]) last[1] = Math.max(last[1], end);
    else merged.push([start, end]);
  }
  return merged;
}

export function clip(intervals: readonly Interval[], window: Interval): Interval[] {
  return intervals
    .filter((interval) => overlaps(interval, window))
    .map(([start, end]) => [Math.max(start, window[0]), Math.min(end, window[1])]);
}

/** The parts of `window` that no interval covers. */
export function gaps(intervals: readonly Interval[], window: Interval): Interval[] {
  const uncovered: Interval[] = [];
  let cursor = window[0];
  for (const [start, end] of merge(clip(intervals, window))) {
    if (start > cursor) uncovered.push([cursor, start]);
    cursor = end;
  }
  if (cursor < window[1]) uncovered.push([cursor, window[1]]);
  return uncovered;
}

export function roundOutward(intervals: readonly Interval[], step: number): Interval[] {
  return merge(intervals.map(([start, end]) => [floorTo(start, step), ceilTo(end, step)]));
}
