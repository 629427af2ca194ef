import { expect, onTestFinished, test, vi } from 'vitest';
import { sealingKeyFrom, sign, signingKeyFrom } from './keys.ts';
import { seal, unseal } from './seal.ts';
import { signQuickly, verifyQuickly } from './web-crypto.ts';

const seed = Uint8Array.from({ length: 32 }, (_, index) => index);
const [signing, sealing] = [signingKeyFrom(seed), sealingKeyFrom(seed)];
const [text, info] = [Uint8Array.of(1, 2, 3), Uint8Array.of(4)];

/** As in an older Safari. */
function withoutCurves() {
  const importKey = crypto.subtle.importKey.bind(crypto.subtle);
  const spy = vi.spyOn(crypto.subtle, 'importKey').mockImplementation(async (...args) => {
    if (JSON.stringify(args[2]).includes('25519')) throw new DOMException('', 'NotSupportedError');
    return importKey(...args);
  });
  onTestFinished(() => spy.mockRestore());
  return spy;
}

test.each([true, false])(
  'signatures are noble’s, and a wrong one fails (WebCrypto has the curves: %s)',
  async (has) => {
    if (!has) withoutCurves();
    const signature = await signQuickly('envelope', 'a', signing);
    expect(signature).toBe(sign('envelope', 'a', signing));
    const checks = ['a', 'b'].map((value) => verifyQuickly('envelope', value, signature, signing.did));
    expect(await Promise.all([...checks, verifyQuickly('envelope', 'a', '!', signing.did)])).toEqual([
      true,
      false,
      false,
    ]);
  },
);

test('what is sealed with WebCrypto’s curve opens without it, and the other way round', async () => {
  const agreeing = vi.spyOn(crypto.subtle, 'deriveBits');
  const quick = await seal(text, sealing.did, info);
  const spy = withoutCurves();
  const portable = await seal(text, sealing.did, info);
  expect(await unseal(quick, sealing, info)).toEqual(text);
  spy.mockRestore();
  expect(await unseal(portable, sealing, info)).toEqual(text);
  expect(agreeing.mock.calls.filter(([how]) => JSON.stringify(how).includes('X25519'))).toHaveLength(2);
});
