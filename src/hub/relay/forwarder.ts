import { MAX_ENVELOPE_AGE } from '../../protocol/envelope.ts';
import { isWorthRetrying, refused, type EnvelopeRequest, type RelayReply } from '../../protocol/relay.ts';
import { MINUTE, SECOND } from '../../time/units.ts';
import type { RoomDependencies } from '../edge/room.ts';
import type { Queues } from '../storage/storage.ts';
import { createTurns, type TurnDependencies } from '../turns.ts';
import type { Addresses } from './addresses.ts';
import type { Inboxes } from './inboxes.ts';
import { createOutgoingRoom } from './outgoing.ts';

export interface Parcel {
  device: string;
  /** The sender's address. */
  from: string;
  url: string;
  request: EnvelopeRequest;
}

interface Dependencies extends TurnDependencies, RoomDependencies {
  queues: Queues;
  addresses: Addresses;
  inboxes: Inboxes;
  deliver: (url: string, request: EnvelopeRequest, device: string) => Promise<RelayReply>;
}

const PREFIX = 'forward.';
const FIRST_WAIT = SECOND / 2;
const LONGEST_WAIT = 10 * MINUTE;

export type Forwarder = ReturnType<typeof createForwarder>;

/** Each sending address has its own queue, so that a hub that is down holds up only its own links. */
export function createForwarder(dependencies: Dependencies) {
  const { queues, duties, addresses, inboxes, deliver, meter, now, log } = dependencies;
  const ifRoom = createOutgoingRoom(queues, PREFIX, dependencies);
  const retries = new Map<string, { wait: number; at: number }>();

  async function tellSender({ device, from, request }: Parcel, reply: RelayReply): Promise<void> {
    if (reply.kind === 'parley.refused') {
      await inboxes.add(device, from, { type: 'bounce', id: request.envelope.id, code: reply.code });
    } else if (reply.kind === 'parley.moved') {
      await inboxes.add(device, from, { type: 'moved', id: request.envelope.id, move: reply.move });
    } else if (reply.kind === 'parley.envelope') {
      await inboxes.add(device, from, { type: 'envelope', envelope: reply.envelope, receivedAt: now() });
    }
  }

  /** The purge at a revocation can fail, and it misses a parcel whose first try is still under way. */
  async function forward({ device, from, url, request }: Parcel): Promise<RelayReply> {
    const isRevoked = request.envelope.type !== 'tombstone' && (await addresses.get(from))?.tombstone;
    return isRevoked ? refused('not-allowed') : deliver(url, request, device);
  }

  async function forwardOldest(queue: string): Promise<'empty' | 'done' | 'failed'> {
    const [entry] = await queues.read<Parcel>(queue, 1);
    if (!entry) return 'empty';
    const reply = await forward(entry.value);
    if (isWorthRetrying(reply)) return 'failed';
    await tellSender(entry.value, reply);
    await queues.remove(queue, [entry.position]);
    return 'done';
  }

  async function turn(from: string): Promise<number | undefined> {
    const retry = retries.get(from);
    if (retry && now() < retry.at) return retry.at;
    retries.delete(from);
    const outcome = await forwardOldest(PREFIX + from).catch((error: unknown) => {
      log.error({ err: error }, 'forwarding failed');
      return 'failed';
    });
    if (outcome !== 'failed') return outcome === 'done' ? now() : undefined;
    const wait = retry ? Math.min(retry.wait * 1.5, LONGEST_WAIT) : FIRST_WAIT;
    // The jitter keeps many queues from hitting a recovering hub at once.
    const at = now() + wait * (0.5 + Math.random() / 2);
    retries.set(from, { wait, at });
    return at;
  }

  const turns = createTurns(PREFIX, turn, { duties, now, log });

  return {
    /** Tries at once unless earlier messages wait, so that the sender usually learns the real outcome. */
    async send(parcel: Parcel): Promise<RelayReply> {
      const queue = PREFIX + parcel.from;
      const [oldest] = await queues.read<Parcel>(queue, 1);
      // The peer has moved, perhaps from a hub that is gone. The device sends again whatever has no receipt.
      if (oldest && oldest.value.url !== parcel.url) await queues.purge(queue, parcel.from);
      if (oldest?.value.url !== parcel.url) {
        const reply = await forward(parcel);
        if (!isWorthRetrying(reply)) return reply;
      }
      const { id, type, encrypted_body: body } = parcel.request.envelope;
      const entry = { tag: parcel.from, id, value: parcel, expiresAt: now() + MAX_ENVELOPE_AGE };
      const arrival = {
        device: parcel.device,
        address: parcel.from,
        bodyBytes: body.length,
        endsLink: type === 'tombstone',
      };
      const outcome = await ifRoom(arrival, () => queues.append(queue, entry));
      if (outcome === 'full') return refused('full');
      if (outcome === 'added') meter.queued('forward');
      void turns.run(parcel.from);
      return { kind: 'parley.taken' };
    },

    purge: (address: string) => queues.purge(PREFIX + address, address),

    resume: turns.resume,
    stop: turns.stop,
  };
}
