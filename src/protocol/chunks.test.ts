import { randomBytes } from 'node:crypto';
import { expect, test } from 'vitest';
import { toBase64 } from './bytes.ts';
import { chunkCipher } from './chunks.ts';

test('a chunk opens only whole, in its place, and with the end where it was', async () => {
  const key = toBase64(randomBytes(32));
  const [ofThree, ofTwo] = [await chunkCipher(key, 3), await chunkCipher(key, 2)];
  const plain = Uint8Array.of(1, 2, 3);
  const sealed = await ofThree.seal(1, plain, randomBytes);
  expect(await ofThree.open(1, sealed)).toEqual(plain);
  expect(await ofThree.open(0, sealed)).toBeUndefined();
  expect(await ofTwo.open(1, sealed)).toBeUndefined();
  expect(await ofThree.open(1, sealed.slice(0, -1))).toBeUndefined();
  expect(await ofThree.open(1, new Uint8Array())).toBeUndefined();
  expect(await ofThree.seal(1, plain, randomBytes)).not.toEqual(sealed);
});
