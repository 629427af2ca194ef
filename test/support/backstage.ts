import { randomUUID } from 'node:crypto';
import { onTestFinished } from 'vitest';
import { peerSheets } from '../../src/agent/availability/peer-sheets.ts';
import { invites } from '../../src/agent/links/invites.ts';
import { addressKeys, requireKeys } from '../../src/agent/links/keys.ts';
import { links, requireLink, sealedPeerOf } from '../../src/agent/links/link.ts';
import { meetings } from '../../src/agent/meetings/meeting.ts';
import { device } from '../../src/agent/profile.ts';
import { createRuntime } from '../../src/agent/runtime.ts';
import { createAddresses } from '../../src/hub/relay/addresses.ts';
import { openSqliteStorage } from '../../src/hub/storage/sqlite.ts';
import { relayCall, relayReplyIn } from '../../src/protocol/a2a.ts';
import { addressOf } from '../../src/protocol/address.ts';
import type { Envelope, EnvelopeType } from '../../src/protocol/envelope.ts';
import type { KeyPair } from '../../src/protocol/keys.ts';
import { encodeMessage, type Message } from '../../src/protocol/messages.ts';
import { sealData } from '../../src/protocol/sealed-message.ts';
import { DAY } from '../../src/time/units.ts';
import type { TestAgent, TestHub } from './world.ts';

// Ways round the public API, to play a peer or a hub that does not keep the rules.

export const runtimeOf = ({ ports }: TestAgent) => createRuntime(ports, () => undefined);

export const linkOf = (agent: TestAgent, id: string) => runtimeOf(agent).view((view) => requireLink(view, id));

/** Everything that a refusal must leave alone. */
export async function stateOf(...agents: TestAgent[]) {
  const each = agents.map((agent) =>
    runtimeOf(agent).view(async (view) => ({
      links: await view.list(links),
      meetings: await view.list(meetings),
      sheets: await view.list(peerSheets),
      invites: await view.list(invites),
      keys: await view.list(addressKeys),
      joins: await agent.waitingJoins(),
    })),
  );
  return Promise.all(each);
}

interface Wrapping {
  id?: string;
  type?: EnvelopeType;
  now?: number;
  from?: KeyPair;
}

/** Seals any data for the other side of a link, past the sender's gate and outbox. */
export const sealRaw = (sender: TestAgent, linkId: string, data: unknown, wrapping: Wrapping = {}) =>
  runtimeOf(sender).view(async (view) => {
    const link = await requireLink(view, linkId);
    const peer = sealedPeerOf(link);
    const { signing } = await requireKeys(view, link.address);
    const to = { address: addressOf(peer.signingKey), sealingKey: peer.sealingKey };
    return sealData(data, { id: randomUUID(), type: 'notify', now: view.now, from: signing, to, ...wrapping });
  });

export const sealed = (sender: TestAgent, message: Message & { linkId: string }, wrapping?: Wrapping) =>
  sealRaw(sender, message.linkId, encodeMessage(message), wrapping);

/** Hands an envelope to the hub's A2A endpoint, as another hub would. */
export async function post(hub: { url: string }, envelope: Envelope, address = envelope.to) {
  const response = await fetch(`${hub.url}/a/${address}/`, relayCall({ kind: 'parley.envelope', envelope }, 'test'));
  return relayReplyIn(await response.json());
}

export const refusedEntries = async (agent: TestAgent) =>
  (await agent.log()).filter(({ refused }) => refused).map(({ kind, refused }) => ({ kind, refused }));

/** A second connection to a running hub's database. */
export function insideHub(hub: TestHub, now: () => number = Date.now) {
  const storage = openSqliteStorage(hub.data, now);
  onTestFinished(() => storage.close());
  const inboxOf = async (agent: TestAgent) =>
    `inbox.${(await runtimeOf(agent).view((view) => view.read(device)))?.key.did}`;

  return {
    sheetAt: (address: string) => createAddresses(storage.records, now).sheet(address),
    inboxSize: async (agent: TestAgent) => (await storage.queues.read(await inboxOf(agent), 1000)).length,
    forwardQueues: () => storage.queues.names('forward.'),

    /** Delivers an envelope with none of the hub's checks. */
    async letThrough(agent: TestAgent, envelope: Envelope): Promise<void> {
      const value = { type: 'envelope', envelope, receivedAt: now() };
      const entry = { tag: envelope.to, id: randomUUID(), value, expiresAt: now() + DAY };
      await storage.queues.append(await inboxOf(agent), entry);
      await agent.sync();
    },
  };
}
