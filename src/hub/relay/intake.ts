import { isSigned, MAX_CLOCK_SKEW, MAX_ENVELOPE_AGE, type Envelope } from '../../protocol/envelope.ts';
import { suitsPublicAgent } from '../../protocol/public/conversation.ts';
import { refused, type EnvelopeRequest, type RelayReply, type RelayRequest } from '../../protocol/relay.ts';
import { parseTime } from '../../time/rfc3339.ts';
import { MINUTE } from '../../time/units.ts';
import { createCallerRate } from '../edge/counting.ts';
import type { RoomDependencies } from '../edge/room.ts';
import { LIMITS } from '../limits.ts';
import type { HolderOf } from '../shops/holders.ts';
import { verifyAside } from '../verify-aside.ts';
import { inviteRefusal, peerOf, provesInvite, type AddressRecord, type Addresses } from './addresses.ts';
import type { Inboxes } from './inboxes.ts';
import type { TakeFarewell } from './moves.ts';

const carrying = (envelope: Envelope): RelayReply => ({ kind: 'parley.envelope', envelope });

/** Checks the signature and the date, and returns the refusal if either fails. */
export async function checkEnvelope(envelope: Envelope, now: number, maxAge: number): Promise<RelayReply | undefined> {
  const age = now - (parseTime(envelope.created_at) ?? 0);
  if (age > maxAge || age < -MAX_CLOCK_SKEW) return refused('stale');
  return (await isSigned(envelope, verifyAside)) ? undefined : refused('bad-signature');
}

export type Intake = ReturnType<typeof createIntake>;

/** Takes requests for this hub's own addresses. */
export function createIntake(
  addresses: Addresses,
  inboxes: Inboxes,
  takeFarewell: TakeFarewell,
  holderOf: HolderOf,
  { limits, meter, now }: RoomDependencies,
) {
  const mayWriteToShop = createCallerRate(limits.shopMessagesPerCallerPerMinute, MINUTE, now);
  const enqueue = (record: AddressRecord, envelope: Envelope, marks: { late?: boolean; served?: boolean } = {}) =>
    inboxes.add(record.device, envelope.to, { type: 'envelope', envelope, receivedAt: now(), ...marks });

  function openInvite(record: AddressRecord, proof: string): RelayReply {
    if (!provesInvite(record, { use: 'open' }, proof)) return refused('not-allowed');
    const refusal = inviteRefusal(record, now());
    return !refusal && record.invite?.offer ? carrying(record.invite.offer) : refused(refusal ?? 'invite-used');
  }

  async function join(known: AddressRecord, { envelope, proof }: EnvelopeRequest): Promise<RelayReply> {
    if (!provesInvite(known, { use: 'join', key: envelope.from }, proof)) return refused('not-allowed');
    const time = now();
    const refusalBy = (record: AddressRecord) =>
      peerOf(record) === envelope.from ? undefined : inviteRefusal(record, time);
    const tellsInviter = (record: AddressRecord) =>
      refusalBy(record) === 'invite-used' &&
      !record.tombstone &&
      (record.lateRequests ?? 0) < LIMITS.lateRequestsPerInvite;

    const record = await addresses.change(envelope.to, (current) => {
      if (tellsInviter(current)) return { ...current, lateRequests: (current.lateRequests ?? 0) + 1 };
      return refusalBy(current) ? undefined : { ...current, claimedBy: envelope.from };
    });
    if (!record) return refused('not-found');
    if (tellsInviter(record)) await enqueue(record, envelope, { late: true });
    const refusal = refusalBy(record);
    if (refusal) return refused(refusal);
    return record.tombstone ? carrying(record.tombstone) : enqueue(record, envelope);
  }

  async function query(record: AddressRecord, envelope: Envelope): Promise<RelayReply> {
    const sheet = await addresses.sheet(envelope.to);
    // The sheet leaves only once the owner's log is sure to show that it was read.
    const noted = await enqueue(record, envelope, { served: !!sheet });
    if (noted.kind !== 'parley.taken' || noted.duplicate) return noted;
    return sheet ? carrying(sheet) : refused('no-sheet');
  }

  /** For a request whose envelope has passed `checkEnvelope`. `source` is the caller, or one of this hub's devices. */
  async function takeChecked(address: string, request: RelayRequest, source: string): Promise<RelayReply> {
    const record = await addresses.get(address);
    if (!record) return refused('not-found');
    if (request.kind === 'parley.invite.open') return openInvite(record, request.proof);
    if (request.kind === 'parley.moved') return takeFarewell(address, record, request);
    const { envelope } = request;
    if (envelope.to !== address) return refused('not-allowed');
    if (record.handle) {
      if (!suitsPublicAgent(envelope)) return refused('not-allowed');
      if (!(await holderOf(record))) return refused('not-found');
      // A shop that is online empties its inbox at once, so only a rate slows a flood of new conversations.
      if (!mayWriteToShop(`${address} ${source}`)) {
        meter.refused('shopMessagesPerCallerPerMinute');
        return refused('full');
      }
      return inboxes.addForShop(record.device, envelope, source);
    }
    // A shop may wake a customer's phone only where the customer asked for that.
    if (
      record.conversation &&
      envelope.type !== 'quiet' &&
      !(envelope.type === 'notify' && record.conversation.wakes)
    ) {
      return refused('not-allowed');
    }
    if (envelope.type === 'join') return join(record, request);
    if (record.tombstone) return carrying(record.tombstone);
    if (envelope.from !== peerOf(record)) return refused('not-allowed');
    if (record.moved) return { kind: 'parley.moved', move: record.moved };
    return envelope.type === 'query' ? query(record, envelope) : enqueue(record, envelope);
  }

  async function take(address: string, request: RelayRequest, source: string): Promise<RelayReply> {
    if (request.kind === 'parley.envelope') {
      // A query is answered on the spot and never stored for later, so an old one is a replay.
      const maxAge = request.envelope.type === 'query' ? MAX_CLOCK_SKEW : MAX_ENVELOPE_AGE;
      const refusal = await checkEnvelope(request.envelope, now(), maxAge);
      if (refusal) return refusal;
    }
    return takeChecked(address, request, source);
  }

  return { take, takeChecked };
}
