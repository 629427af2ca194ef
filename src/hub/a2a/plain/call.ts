import { CARD_PATH, TRUSTED_PERSONS_EXTENSION } from '../../../protocol/a2a.ts';
import { addressUrl } from '../../../protocol/address.ts';
import { MAX_ENVELOPE_AGE } from '../../../protocol/envelope.ts';
import { encodePlain } from '../../../protocol/plain/messages.ts';
import { HOUR, MINUTE, SECOND } from '../../../time/units.ts';
import type { Outgoing } from './answers.ts';
import type { PlainContext } from './context.ts';
import { unshelve } from './file-bytes.ts';
import { plainLinkOf } from './link.ts';
import { callPeer, type Progress } from './remote.ts';

/** One of a device's messages, from the first try until the peer's last word on it. */
export interface Call {
  /** The device's id for it, and its `messageId` on every try. */
  id: string;
  message: Outgoing;
  /** `listen`: there is no task to follow, but the answer may still come as a message of its own. */
  phase: 'send' | 'follow' | 'listen';
  /** The peer's task. */
  task?: string;
  /** Set once the peer has accepted a file, from when the call is about its bytes. */
  accepted?: { offerTask?: string };
  isWithdrawn?: boolean;
  /** A newer proposal has gone out, but the peer may already have accepted this one. */
  replaced?: 'to-cancel' | 'cancel-sent';
  problem?: string;
  tries: number;
  dueAt: number;
  deadline: number;
}

function deadlineOf(message: Outgoing, now: number): number {
  if (message.kind === 'tp.availability.query') return now + 10 * MINUTE;
  if (message.kind === 'tp.arrival.notice') return now + 3 * HOUR;
  if (message.kind === 'tp.file.offer') return message.expires;
  return message.kind === 'tp.meeting.propose' ? message.slot[0] : now + MAX_ENVELOPE_AGE;
}

export function newCall(id: string, message: Outgoing, now: number): Call {
  return { id, message, phase: 'send', tries: 0, dueAt: 0, deadline: deadlineOf(message, now) };
}

/** The meeting or the file that a call is about. */
export const subjectOf = ({ message }: Pick<Call, 'message'>): string | undefined =>
  message.kind === 'tp.meeting.propose' ? message.meetingId : 'fileId' in message ? message.fileId : undefined;

/** Soon at first, since an agent may answer by itself; then every 20 s, and after about an hour every 2 minutes. */
export const waitAfter = (tries: number): number =>
  Math.min((SECOND / 5) * 1.3 ** tries, tries < 200 ? 20 * SECOND : 2 * MINUTE);

/** Makes the request that the call is due for. */
export async function attempt(context: PlainContext, address: string, call: Call): Promise<Progress> {
  const { id, message, task, accepted } = call;
  const record = await context.addresses.get(address);
  const { endpoint, state, linkId = '' } = plainLinkOf(record) ?? {};
  if (!record || !endpoint) return { state: 'refused', reason: 'answer-only', said: [] };
  // The clearing at a revocation can fail halfway. A cancellation still goes out, since it only takes something back.
  const isEnding = message.kind === 'tp.link.revoke' || (call.isWithdrawn && call.phase !== 'send');
  if (state === 'revoked' && !isEnding) return { state: 'refused', reason: 'link-ended', said: [] };
  if (call.phase !== 'send') {
    const params = call.isWithdrawn ? { id: task } : { id: task, historyLength: 0 };
    return callPeer(context.http, endpoint, call.isWithdrawn ? 'CancelTask' : 'GetTask', params);
  }

  function send(content: object, timeout?: number): Promise<Progress> {
    const sent = { messageId: id, role: 'ROLE_USER', extensions: [TRUSTED_PERSONS_EXTENSION], ...content };
    // With no history, a peer does not send a whole file back.
    const configuration = { returnImmediately: message.kind !== 'tp.availability.query', historyLength: 0 };
    return callPeer(context.http, endpoint!, 'SendMessage', { message: sent, configuration }, timeout);
  }

  if (accepted && message.kind === 'tp.file.offer') {
    const bytes = await unshelve(context.shelf, { device: record.device, address, fileId: message.fileId }, message);
    if (!bytes) return { state: 'refused', reason: 'file-gone', said: [] };
    const parts = [{ raw: bytes.toString('base64'), filename: message.name, mediaType: message.mediaType }];
    const referenceTaskIds = accepted.offerTask && [accepted.offerTask];
    return send({ messageId: `${id}-file`, referenceTaskIds, parts }, 2 * MINUTE);
  }
  const isJoin = message.kind === 'tp.link.request';
  return send({
    parts: [{ data: encodePlain(isJoin ? message : { ...message, linkId }), mediaType: 'application/json' }],
    metadata: isJoin ? { agentCard: addressUrl(context.url, address) + CARD_PATH } : undefined,
  });
}
