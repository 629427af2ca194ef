import { vi } from 'vitest';
import { sealForPeer } from '../../src/agent/links/keys.ts';
import { requireLink } from '../../src/agent/links/link.ts';
import { outbox, waitingOn } from '../../src/agent/outbox/outbox.ts';
import { queueReceipts } from '../../src/agent/outbox/receipts.ts';
import { receiveEnvelope } from '../../src/agent/receive.ts';
import type { Envelope } from '../../src/protocol/envelope.ts';
import type { Message } from '../../src/protocol/messages.ts';
import { runtimeOf } from './backstage.ts';
import { memoryStore } from './memory.ts';
import { createWorld, type TestAgent } from './world.ts';

// Agents that link through a hub, and whose later messages the test carries itself, in any order.

export async function handCarriedWorld() {
  const world = createWorld();
  const hub = await world.hub();
  const stores: ReturnType<typeof memoryStore>[] = [];
  return {
    person(name: string): Promise<TestAgent> {
      const store = memoryStore();
      stores.push(store);
      return world.person(hub, name, 'UTC', { store });
    },

    /** Stops the clock, so that versions do not depend on speed. Returns the function that goes back to this point. */
    checkpoint(): () => void {
      vi.setSystemTime(Date.now());
      const restorers = stores.map((store) => store.checkpoint());
      return () => restorers.forEach((restore) => restore());
    },
  };
}

const sealedOnce = new Map<string, Envelope>();

/** What the agent would send now, oldest first. As at a hub, a receipt goes once and the rest stay until receipted. */
export const outgoing = (agent: TestAgent, linkId: string): Promise<Envelope[]> =>
  runtimeOf(agent).step('agent', async (step) => {
    await queueReceipts(step);
    const link = await requireLink(step, linkId);
    const envelopes: Envelope[] = [];
    for (const entry of (await waitingOn(step, linkId)).toSorted((a, b) => a.order - b.order)) {
      if (entry.message.kind === 'parley.receipt') step.delete(outbox, entry.id);
      const envelope = sealedOnce.get(entry.id) ?? (await sealForPeer(step, link, entry.message as Message, entry));
      sealedOnce.set(entry.id, envelope);
      envelopes.push(envelope);
    }
    return envelopes;
  });

export const handOver = (agent: TestAgent, envelope: Envelope): Promise<void> =>
  runtimeOf(agent).step('agent', (step) => receiveEnvelope(step, { type: 'envelope', envelope, receivedAt: step.now }));

/** Carries everything both ways until both outboxes are empty. */
export async function carryAll(one: TestAgent, other: TestAgent, linkId: string): Promise<void> {
  for (let turn = 0, quiet = 0; quiet < 2; turn++) {
    if (turn > 20) throw new Error('the two agents never fall silent');
    const [sender, receiver] = turn % 2 ? [other, one] : [one, other];
    const envelopes = await outgoing(sender, linkId);
    for (const envelope of envelopes) await handOver(receiver, envelope);
    quiet = envelopes.length > 0 ? 0 : quiet + 1;
  }
}
