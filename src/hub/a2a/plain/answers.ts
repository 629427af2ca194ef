import type { Message, MessageOf } from '../../../protocol/messages.ts';
import type { PlainMessage } from '../../../protocol/plain/messages.ts';
import { clip, merge, sameInterval } from '../../../time/intervals.ts';
import { THIS_LINK as linkId } from './link.ts';

// What a peer says to one of the device's requests, in the form that a sealed link would carry.

export type Outgoing = MessageOf<
  | 'tp.link.request'
  | 'tp.link.revoke'
  | 'tp.availability.query'
  | 'tp.meeting.propose'
  | 'tp.file.offer'
  | 'tp.arrival.notice'
>;

/** Undefined unless `said` answers `asked`. */
export function answerTo(asked: Outgoing, said: PlainMessage, now: number): Message | undefined {
  if (asked.kind === 'tp.link.request' && (said.kind === 'tp.link.accept' || said.kind === 'tp.link.decline')) {
    return { ...said, linkId };
  }
  if (asked.kind === 'tp.availability.query' && said.kind === 'tp.availability.answer') {
    const [from, to] = [Math.max(asked.from, said.from ?? 0), Math.min(asked.to, said.to ?? Infinity)];
    const busy = from < to ? merge(clip(said.busy, [from, to])) : [];
    return { kind: said.kind, linkId, byAgent: true, from, to, busy, version: Math.floor(now), asOf: now };
  }
  if (
    asked.kind === 'tp.meeting.propose' &&
    said.kind === 'tp.meeting.confirm' &&
    sameInterval(asked.slot, said.slot)
  ) {
    return { ...said, linkId, meetingId: asked.meetingId, version: asked.version };
  }
  if (asked.kind === 'tp.file.offer' && said.kind === 'tp.file.offer' && said.sha256 === asked.sha256) {
    const { fileId } = asked;
    if (said.status === 'accepted') return { kind: 'parley.file.accept', linkId, fileId };
    return said.status && { kind: 'parley.file.close', linkId, fileId, outcome: 'declined' };
  }
  return undefined;
}

/** What ends the device's wait when no answer will come. */
export function failureOf(asked: Outgoing, reason: string): Message | undefined {
  const common = { linkId, reason, byAgent: true };
  switch (asked.kind) {
    case 'tp.link.request':
      return { kind: 'tp.link.decline', ...common };
    case 'tp.meeting.propose': {
      const { meetingId, version, slot } = asked;
      return { kind: 'tp.meeting.confirm', ...common, meetingId, version, slot, status: 'declined' };
    }
    case 'tp.file.offer':
      return { kind: 'parley.file.close', ...common, fileId: asked.fileId, outcome: 'failed' };
    default:
      return undefined;
  }
}
