const STEPS = [1, 2, 5, 10];

/** Round figures, a few of them, from below the least value to above the greatest. No step is finer than `unit`. */
export function ticksAround(values: number[], unit: number): number[] {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const rough = Math.max(unit, (most - least) / 5);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = (STEPS.find((size) => size * power >= rough) ?? 10) * power;
  const first = Math.floor(least / step + 1e-9);
  const count = Math.max(2, Math.ceil(most / step - 1e-9) - first + 1);
  return Array.from({ length: count }, (_, index) => Number(((first + index) * step).toPrecision(14)));
}

/** Moves labels apart, in their order, until each has `gap` to itself and none is past `end`. */
export function spreadOut(places: number[], gap: number, end: number): number[] {
  const order = [...places.entries()].toSorted(([, a], [, b]) => a - b);
  const spread = [...places];
  let last = -Infinity;
  for (const [rank, [index, place]] of order.entries()) {
    last = Math.min(Math.max(place, last + gap), end - gap * (order.length - 1 - rank));
    spread[index] = last;
  }
  return spread;
}
