import { sealingKeyFrom, sign, signingKeyFrom, verify } from '../protocol/keys.ts';
import { seal, unseal } from '../protocol/seal.ts';

const letTapsIn = () => new Promise((resolve) => setTimeout(resolve));

/** The curves are slow on first use, which would otherwise be while a person waits for a tap's result. */
export async function warmUpCurves(): Promise<void> {
  const seed = crypto.getRandomValues(new Uint8Array(32));
  const nothing = new Uint8Array();
  await letTapsIn();
  const sealing = sealingKeyFrom(seed);
  await unseal(await seal(nothing, sealing.did, nothing), sealing, nothing);
  const signing = signingKeyFrom(seed);
  await letTapsIn();
  verify('device', '', sign('device', '', signing), signing.did);
}
