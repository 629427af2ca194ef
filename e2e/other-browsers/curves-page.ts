import { toBase64 } from '../../src/protocol/bytes.ts';
import type { AddressKeys } from '../../src/protocol/keys.ts';
import { seal } from '../../src/protocol/seal.ts';
import { signQuickly } from '../../src/protocol/web-crypto.ts';

export type Made = [sealed: string, signature: string][];

async function sealAndSign(): Promise<void> {
  const made: Made = [];
  for (const { sealing, signing } of (await (await fetch('/keys')).json()) as AddressKeys[]) {
    const sealed = await seal(Uint8Array.of(7), sealing.did, new Uint8Array());
    made.push([toBase64(sealed), await signQuickly('envelope', '', signing)]);
  }
  await fetch('/made', { method: 'POST', body: JSON.stringify(made) });
}

void sealAndSign();
