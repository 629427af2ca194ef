import { DEVICE_PATH, HubRefusal, type Result } from '../../protocol/device-api.ts';
import { signQuickly } from '../../protocol/web-crypto.ts';
import { SECOND } from '../../time/units.ts';
import { announceMove } from '../moving/announce.ts';
import { outbox } from '../outbox/outbox.ts';
import type { Ports } from '../ports.ts';
import { requireDevice, requireProfile } from '../profile.ts';
import { Refusal } from '../refusal.ts';
import type { Runtime, Step } from '../step.ts';
import { openChannel, type Channel } from './channel.ts';
import { hubState } from './hub-state.ts';
import { republishAll } from './publish.ts';

/** Less than this is the network's delay as much as the clock's error. */
const CLOCK_TOLERANCE = 5 * SECOND;

async function correctClock(step: Step, clockOffset: number): Promise<void> {
  const known = await step.read(hubState);
  if (Math.abs(clockOffset - known.clockOffset) > CLOCK_TOLERANCE) step.put(hubState, { ...known, clockOffset });
}

/** The device is the source of truth: a hub that has less than it once acknowledged gets everything again. */
async function reconcile(step: Step, { url, revision }: Result<'hello'>): Promise<void> {
  const known = await step.read(hubState);
  const hasLostData = revision < known.revision;
  if (hasLostData || url !== known.publicUrl) step.put(hubState, { ...known, publicUrl: url, revision });
  if (!hasLostData) return;
  await republishAll(step);
  for (const entry of await step.list(outbox)) step.put(outbox, { ...entry, dueAt: 0 });
}

const TOLD_TO_PERSON = ['join-code-needed', 'hub-busy', 'hub-full', 'addresses-full'] as const;

/** Turns a hub's refusal of the device itself into the agent's own, and remembers a move. */
export async function understood(runtime: Runtime, error: unknown): Promise<unknown> {
  if (!(error instanceof HubRefusal)) return error;
  const known = TOLD_TO_PERSON.find((code) => code === error.code);
  if (known) return new Refusal(known);
  if (error.code !== 'device-moved') return error;
  await runtime.step('agent', async (step) => step.put(hubState, { ...(await step.read(hubState)), moved: true }));
  return new Refusal(error.code);
}

/** One signed-in channel to the device's hub, opened when first needed. */
export function createConnection(ports: Ports, runtime: Runtime, listeners: { onMail(): void; onLost(): void }) {
  let current: Promise<Channel> | undefined;
  let isBarred = false;

  async function signIn(onClose: () => void): Promise<Channel> {
    const [{ hubUrl }, identity] = await runtime.view((view) =>
      Promise.all([requireProfile(view), requireDevice(view)]),
    );
    if ((await runtime.view((view) => view.read(hubState))).moved) throw new Refusal('device-moved');
    const socket = ports.openSocket(hubUrl.replace(/^http/, 'ws') + DEVICE_PATH);
    const channel = await openChannel(socket, { onMail: () => listeners.onMail(), onClose });
    const clockOffset = channel.challenge.time - ports.now();
    try {
      const sig = await signQuickly('device', channel.challenge.nonce, identity.key);
      const { key, pass, predecessor } = identity;
      const welcome = await channel.request('hello', { device: key.did, sig, pass, predecessor });
      await runtime.step('agent', async (step) => {
        await correctClock(step, clockOffset);
        await reconcile(step, welcome);
      });
      // A step of its own, so that it has the corrected clock.
      if (predecessor) await runtime.step('agent', announceMove);
      return channel;
    } catch (error) {
      channel.close();
      throw await understood(runtime, error);
    }
  }

  function channel(): Promise<Channel> {
    if (current) return current;
    if (isBarred) return Promise.reject(new Refusal('no-identity'));
    let isSignedIn = false;
    const attempt = signIn(() => {
      if (current !== attempt || !isSignedIn) return;
      current = undefined;
      listeners.onLost();
    });
    attempt.then(
      () => (isSignedIn = true),
      () => current === attempt && (current = undefined),
    );
    return (current = attempt);
  }

  return {
    channel,

    /** Nothing signs in while `work` runs. */
    async barring(work: () => Promise<void>): Promise<void> {
      isBarred = true;
      await work().finally(() => (isBarred = false));
    },

    /** Finds out whether the socket still lives, and whether the clock has been changed. */
    async ping(): Promise<void> {
      const { time } = await (await channel()).request('ping', {});
      const clockOffset = time - ports.now();
      await runtime.step('agent', (step) => correctClock(step, clockOffset));
    },

    async close(): Promise<void> {
      const closing = current;
      current = undefined;
      (await closing?.catch(() => undefined))?.close();
    },
  };
}
