import { expect, test } from 'vitest';
import { sealingKeyFrom, sign, signingKeyFrom, verify } from '../protocol/keys.ts';
import { verifyAside } from './verify-aside.ts';

test('a signature passes only as a recipient would pass it, alone or in a crowd', async () => {
  const seed = new Uint8Array(32).fill(1);
  const [key, other] = [signingKeyFrom(seed), signingKeyFrom(seed.map(() => 2))];
  const value = { text: 'я😀' };
  const good = sign('envelope', value, key);
  const withSpareBits = good.slice(0, -1) + String.fromCharCode(good.charCodeAt(85) + 1);
  const cases = [
    ...[good, withSpareBits, `${good}A`, good.slice(1), ''].map((sig) => [value, sig, key.did] as const),
    ...[other.did, sealingKeyFrom(seed).did, 'did:key:z0'].map((did) => [value, good, did] as const),
    [{ text: 'я' }, good, key.did] as const,
  ];
  const expected = cases.map(([signed, sig, did]) => verify('envelope', signed, sig, did));
  expect(expected).toEqual(cases.map((_parts, index) => index === 0));
  const checkAll = () =>
    Promise.all(cases.map(async ([signed, sig, did]) => verifyAside('envelope', signed, sig, did)));
  expect(await checkAll()).toEqual(expected);
  const crowd = Array.from({ length: 20 });
  expect(await Promise.all(crowd.map(checkAll))).toEqual(crowd.map(() => expected));
});
