import { expect, test } from 'vitest';
import type { Listing } from '../../../protocol/public/listing.ts';
import { dot, indexVectors, nearest } from './vectors.ts';

let seed = 1;
const noise = (): number => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647 - 0.5;

/** All lean one way, as some models' vectors do, and their length is no multiple of eight. */
function leaning(): Float32Array {
  const vector = Float32Array.from({ length: 100 }, () => 1 + noise());
  const length = Math.sqrt(dot(vector, vector));
  return vector.map((value) => value / length);
}

test('the sketches lose none of the ten nearest', () => {
  const vectors = Array.from({ length: 6000 }, leaning);
  const listings = vectors.map((_, at) => ({ id: String(at), available: at % 5 > 0 }) as Listing);
  const indexes = [0, 3000].map((from) =>
    indexVectors(listings.slice(from, from + 3000), vectors.slice(from, from + 3000)),
  );
  const query = leaning();
  const exact = listings
    .map((item, at) => ({ item, score: dot(vectors[at]!, query) }))
    .sort((a, b) => b.score - a.score);
  expect(nearest(indexes, query, ({ available }) => available, 10).slice(0, 10)).toEqual(
    exact.filter(({ item }) => item.available).slice(0, 10),
  );
});

test("one seller's copies do not crowd out another's nearest", () => {
  const [query, other] = [leaning(), leaning()];
  const indexOf = (id: string, vectors: Float32Array[]) =>
    indexVectors(
      vectors.map(() => ({ id }) as Listing),
      vectors,
    );
  const indexes = [indexOf('copy', Array<Float32Array>(4000).fill(query)), indexOf('other', [other])];
  expect(nearest(indexes, query, () => true, 100).at(-1)?.item.id).toBe('other');
});
