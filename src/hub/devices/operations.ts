import { LRUCache } from 'lru-cache';
import { addressOf } from '../../protocol/address.ts';
import { HubRefusal, type AddressState, type Operation, type Params, type Result } from '../../protocol/device-api.ts';
import { MAX_CLOCK_SKEW, type Envelope } from '../../protocol/envelope.ts';
import { refused, type RelayReply, type RelayRequest } from '../../protocol/relay.ts';
import type { A2a } from '../a2a/a2a.ts';
import type { Shelf } from '../files/shelf.ts';
import type { GuestOperations } from '../guests/operations.ts';
import type { Pusher } from '../push/pusher.ts';
import { checkPublisher, epochOf, isClosed, type AddressRecord, type Addresses } from '../relay/addresses.ts';
import type { Forwarder } from '../relay/forwarder.ts';
import type { Inboxes } from '../relay/inboxes.ts';
import { checkEnvelope } from '../relay/intake.ts';
import { StorageFull } from '../storage/storage.ts';
import type { Allowances } from './allowances.ts';
import type { PublishWithin } from './quota.ts';
import type { Registry } from './registry.ts';
import { deviceMoved, type Retirement } from './retirement.ts';

interface Dependencies {
  addresses: Addresses;
  inboxes: Inboxes;
  forwarder: Forwarder;
  registry: Registry;
  publishWithin: PublishWithin;
  allowances: Allowances;
  retirement: Retirement;
  shelf: Shelf;
  pusher: Pusher;
  a2a: A2a;
  guests: GuestOperations;
  deliver: (url: string, request: RelayRequest, device: string) => Promise<RelayReply>;
  now: () => number;
}

const knownAddresses = new LRUCache<string, string>({ max: 10_000, memoMethod: (key) => addressOf(key) });
const senderOf = ({ from }: Envelope): string => knownAddresses.memo(from);

function fullIfNoSpace(error: unknown): RelayReply {
  if (error instanceof StorageFull) return refused('full');
  throw error;
}

export type DeviceOperations = {
  [Op in Exclude<Operation, 'hello'>]: (device: string, params: Params<Op>) => Promise<Result<Op>>;
};

/** What a device may ask once it has said hello. */
export function createOperations({
  addresses,
  inboxes,
  forwarder,
  registry,
  publishWithin,
  allowances,
  retirement,
  shelf,
  pusher,
  a2a,
  guests,
  deliver,
  now,
}: Dependencies): DeviceOperations {
  async function checkSender(device: string, envelope: Envelope): Promise<RelayReply | undefined> {
    const sender = await addresses.get(senderOf(envelope));
    if (sender?.device !== device || (sender.tombstone && envelope.type !== 'tombstone')) return refused('not-allowed');
    return checkEnvelope(envelope, now(), MAX_CLOCK_SKEW);
  }

  /** Of two devices with one address's key, the one that was restored later keeps it. */
  async function settleRivals(device: string, state: AddressState, known: AddressRecord): Promise<void> {
    const address = addressOf(state.signingKey);
    if (epochOf(state) <= epochOf(known)) {
      await retirement.retire(device);
      throw deviceMoved();
    }
    await retirement.retire(known.device);
    await Promise.all([inboxes.handOver(known.device, device, address), shelf.purge(known.device, address)]);
  }

  /** Repeated until it has once got to its end, and no more, since the notice of the revocation then waits here too. */
  async function clear(device: string, address: string, { plain }: AddressState): Promise<void> {
    await Promise.all([inboxes.purge(device, address), forwarder.purge(address), shelf.purge(device, address)]);
    if (plain) await a2a.closeLink(address);
    await addresses.change(address, (record) => (isClosed(record) ? { ...record, cleared: true } : undefined));
  }

  return {
    ...guests,

    ping: async () => ({ time: now() }),

    async publish(device, { state, sig }) {
      checkPublisher(device, state, sig);
      const address = addressOf(state.signingKey);
      const [known] = await Promise.all([addresses.get(address), retirement.ensureCurrent(device)]);
      if (known && known.device !== device) await settleRivals(device, state, known);
      const stored = await publishWithin(device, state, known);
      if (!stored) return {};
      const { before } = stored;
      const wasClosed = before && (isClosed(before) || before.heard?.revoked);
      if (isClosed(state) && !before?.cleared) await clear(device, address, state);
      await stored.finish();
      return wasClosed && !isClosed(state) ? { closed: true, tombstone: before.tombstone } : {};
    },

    async send(device, { url, request }) {
      if (request.kind !== 'parley.envelope') throw new HubRefusal('bad-request', 'Only an envelope can be sent.');
      const from = senderOf(request.envelope);
      return (await checkSender(device, request.envelope)) ?? forwarder.send({ device, from, url, request });
    },

    async ask(device, { url, request }) {
      const refusal = request.kind === 'parley.envelope' ? await checkSender(device, request.envelope) : undefined;
      // A device asks before it takes its mail, and taking it is what makes room.
      return refusal ?? deliver(url, request, device).catch(fullIfNoSpace);
    },

    sendPlain: a2a.dispatch,

    async lookUpCard(device, { url }) {
      if (!a2a.cards.isOwn(url)) allowances.fetch(device);
      return a2a.cards.lookUp(url);
    },

    operator: async () => (await a2a.cards.own()).card,

    async fetch(device) {
      await retirement.ensureCurrent(device);
      return inboxes.read(device);
    },

    async ack(device, { positions }) {
      await inboxes.acknowledge(device, positions);
      return {};
    },

    async leave(device) {
      await Promise.all([inboxes.clear(device), pusher.subscribe(device, undefined), registry.forget(device)]);
      return {};
    },

    pushKey: async () => ({ key: pusher.publicKey }),

    async setPush(device, { subscription }) {
      await pusher.subscribe(device, subscription);
      return {};
    },
  };
}
