import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { withProof, type Json } from '../protocol/data-integrity.ts';
import { LIST_BITS, readStatusList, signStatusList } from './status-list.ts';
import { party } from './testing/parties.ts';

const key = party('anchor').keys.signing;
const signed = (revoked: number[]) => signStatusList('https://hub.example/list', revoked, key, 0);

test('a list with thousands of revocations reads back bit for bit', async () => {
  const revoked = [...new Set(Array.from({ length: 5000 }, (_, index) => (index ** 2 * 7919) % LIST_BITS))];
  const list = await readStatusList(signed(revoked), []);
  const set = Array.from({ length: LIST_BITS }, (_, index) => index).filter((index) => list?.isSet(index));
  expect(set).toEqual(revoked.toSorted((one, other) => one - other));
  expect(list?.isSet(LIST_BITS)).toBeUndefined();
});

test.each([
  [LIST_BITS / 8, true],
  [LIST_BITS / 8 - 1, false],
  [2 * 1024 ** 2, false],
])('whether a list of %i bytes is read: %s', async (bytes, isRead) => {
  const { proof: _, credentialSubject, ...rest } = signed([]);
  const encodedList = `u${gzipSync(Buffer.alloc(bytes)).toString('base64url')}`;
  const list = withProof({ ...rest, credentialSubject: { ...(credentialSubject as Json), encodedList } }, key, 0);
  expect(!!(await readStatusList(list, []))).toBe(isRead);
});
