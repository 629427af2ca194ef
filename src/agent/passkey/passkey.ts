import { hash, toBase64 } from '../../protocol/bytes.ts';
import type { Assertion, Passkey, Ports } from '../ports.ts';
import { requireProfile } from '../profile.ts';
import { Refusal } from '../refusal.ts';
import type { Runtime, View } from '../step.ts';
import { single } from '../store/table.ts';

export const passkey = single<Passkey | undefined>('passkey', undefined);

export interface PasskeyProof {
  nonce: string;
  assertion: Assertion;
}

const challengeFor = (subject: string, nonce: string): Uint8Array => hash('passkey', { subject, nonce });

/** `subject` is the hash of an action, or names another thing to allow. Undefined where no passkey is set. */
export async function askPasskey(ports: Ports, runtime: Runtime, subject: string): Promise<PasskeyProof | undefined> {
  const known = await runtime.view((view) => view.read(passkey));
  if (!known) return undefined;
  const nonce = toBase64(ports.random(16));
  const assertion = await ports.authenticator?.assert(known.id, challengeFor(subject, nonce)).catch(() => undefined);
  if (!assertion) throw new Refusal('not-approved');
  return { nonce, assertion };
}

export async function checkPasskey(view: View, subject: string, proof: PasskeyProof | undefined): Promise<void> {
  const known = await view.read(passkey);
  if (!known) return;
  const [{ isValidAssertion }, { hubUrl }] = await Promise.all([import('./assertion.ts'), requireProfile(view)]);
  const isValid =
    proof && (await isValidAssertion(known, proof.assertion, challengeFor(subject, proof.nonce), new URL(hubUrl)));
  if (!isValid) throw new Refusal('not-approved');
}

/** Replacing a passkey would be a way round it, so the old one has to be removed first. */
async function ensureNoPasskey(view: View): Promise<void> {
  await requireProfile(view);
  if (await view.read(passkey)) throw new Refusal('passkey-exists');
}

export async function addPasskey({ authenticator, random }: Ports, runtime: Runtime): Promise<void> {
  if (!authenticator) throw new Refusal('unsupported');
  await runtime.view(ensureNoPasskey);
  const { id, publicKey, algorithm } = await authenticator.create(random(32));
  const made = { id, publicKey, algorithm };
  const { importPasskey } = await import('./assertion.ts');
  // One that can never be verified could never be removed either.
  await importPasskey(made).catch(() => Promise.reject(new Refusal('unsupported')));
  await runtime.step('person', async (step) => {
    await ensureNoPasskey(step);
    step.put(passkey, made);
  });
}

export async function removePasskey(ports: Ports, runtime: Runtime): Promise<void> {
  const proof = await askPasskey(ports, runtime, 'remove-passkey');
  await runtime.step('person', async (step) => {
    await checkPasskey(step, 'remove-passkey', proof);
    step.delete(passkey, '');
  });
}
