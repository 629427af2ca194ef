export type Chance = ReturnType<typeof createChance>;

/** A counter through an integer mixer: equal seeds give equal runs, and neighbouring seeds unrelated ones. */
export function createChance(seed: number) {
  const key = mix(seed + 1);
  let counter = 0;
  const word = (): number => mix(mix(++counter) ^ key);
  const fraction = (): number => word() / 2 ** 32;
  const between = (least: number, most: number): number => least + Math.floor(fraction() * (most - least + 1));

  return {
    fraction,
    between,
    odds: (probability: number): boolean => fraction() < probability,
    pick: <T>(items: readonly T[]): T | undefined => items[between(0, items.length - 1)],
    oneOf: <T>(first: T, ...rest: T[]): T => rest[between(-1, rest.length - 1)] ?? first,
    bytes: (length: number): Uint8Array => new Uint8Array(length).map(word),
  };
}

function mix(value: number): number {
  value = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  value = Math.imul(value ^ (value >>> 13), 0xc2b2ae35);
  return (value ^ (value >>> 16)) >>> 0;
}
