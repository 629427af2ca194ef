/** As JSON, padded to the next of `sizes` with spaces, which JSON ignores. */
export function padded(data: unknown, sizes: readonly number[]): Uint8Array {
  const json = new TextEncoder().encode(JSON.stringify(data));
  const size = sizes.find((candidate) => candidate >= json.length);
  if (!size) throw new RangeError(`expected a message of at most ${sizes.at(-1)} bytes, got ${json.length}`);
  const bytes = new Uint8Array(size).fill(32);
  bytes.set(json);
  return bytes;
}
