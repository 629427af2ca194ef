import { randomBytes } from 'node:crypto';
import { MAX_ENVELOPE_AGE } from '../../../protocol/envelope.ts';
import { FILE_LIFETIME } from '../../../protocol/limits.ts';
import type { Message } from '../../../protocol/messages.ts';
import type { PlainState } from '../../../protocol/plain/device.ts';
import type { PlainMessage, PlainOf } from '../../../protocol/plain/messages.ts';
import { MAX_PLAIN_FILE_BYTES } from '../../../protocol/plain/refusals.ts';
import type { Scope } from '../../../protocol/scopes.ts';
import type { Part } from '../params.ts';
import type { Reason } from '../tasks/reasons.ts';
import { completed, rejected, type Status, type Task } from '../tasks/task.ts';
import { busyAnswer } from './busy-answer.ts';
import type { Calls } from './calls.ts';
import type { Draft, PlainContext } from './context.ts';
import { awaitsBytes, takeBytes } from './file-bytes.ts';
import { takeLinkRequest } from './link-requests.ts';
import { isLinkId, plainLinkOf, THIS_LINK } from './link.ts';
import { askPerson } from './waiting.ts';

const SCOPE_OF = {
  'tp.availability.query': 'availability',
  'tp.meeting.propose': 'meeting',
  'tp.file.offer': 'files',
  'tp.arrival.notice': 'arrival',
} as const satisfies Record<string, Scope>;

type Request = PlainOf<keyof typeof SCOPE_OF>;

/** An offer with a `status` is the answer to one of ours. */
const isRequest = (message: PlainMessage): boolean => message.kind in SCOPE_OF && !('status' in message);

/** The request as a sealed link would carry it. Its task's id names the meeting or the file. */
function translated(request: Request, id: string, key: string, now: number): Message {
  const linkId = THIS_LINK;
  if (request.kind === 'tp.availability.query') return { ...request, linkId };
  if (request.kind === 'tp.file.offer') return { ...request, linkId, fileId: id, key, expires: now + FILE_LIFETIME };
  return { ...request, linkId, meetingId: id, version: Math.floor(now) };
}

/** Only what the device has published is applied here, and the device checks it all again. */
function refusalOf(link: PlainState, request: Request, now: number): Reason | undefined {
  if (link.expires <= now) return 'link-expired';
  if (!link.scopes.includes(SCOPE_OF[request.kind])) return 'outside-scope';
  if (request.kind === 'tp.meeting.propose' && request.slot[0] <= now) return 'slot-past';
  return request.kind === 'tp.file.offer' && request.size > MAX_PLAIN_FILE_BYTES ? 'plain-file-too-large' : undefined;
}

export type Reception = ReturnType<typeof createReception>;

/** Takes plain messages for this hub's own addresses. */
export function createReception(context: PlainContext, calls: Calls) {
  const { addresses, tasks, tell, now } = context;

  async function takeRequest(draft: Draft, link: PlainState, request: Request): Promise<Task> {
    const { address, id } = draft;
    const key = randomBytes(32).toString('base64url');
    const refused = refusalOf(link, request, now());
    const newsOf = (task?: Task) => ({ message: translated(request, id, task?.file?.key ?? key, now()), refused });
    if (!refused && request.kind === 'tp.meeting.propose') {
      const asks = { kind: request.kind, until: Math.min(request.slot[0], now() + MAX_ENVELOPE_AGE) };
      return askPerson(context, { ...draft, asks }, newsOf);
    }
    if (!refused && request.kind === 'tp.file.offer') {
      const asks = { kind: request.kind, until: now() + FILE_LIFETIME };
      return askPerson(context, { ...draft, asks, file: { offer: request, key } }, newsOf);
    }

    async function answerAtOnce(): Promise<Status> {
      // Busy times leave only once the owner's log is sure to show that they were read.
      const isTold = await tell(address, newsOf(), id);
      if (refused || !isTold) return rejected(refused ?? 'full');
      if (request.kind !== 'tp.availability.query') return completed('The notice is passed on.');
      return completed('These times are busy.', busyAnswer(request, await addresses.plainSheet(address), now()));
    }
    return (await tasks.get(draft)) ?? tasks.add({ ...draft, status: await answerAtOnce() });
  }

  async function take(draft: Draft, message: PlainMessage, cardUrl?: string): Promise<Task> {
    if (message.kind === 'tp.link.request') return takeLinkRequest(context, draft, message, cardUrl);
    const { address } = draft;
    const isAsking = plainLinkOf(await addresses.get(address))?.state === 'asked';
    // Only the inviter was given this address, and no link id exists before its answer.
    const answersJoin = isAsking && (message.kind === 'tp.link.accept' || message.kind === 'tp.link.decline');
    // The peer may have accepted since its task was last looked at.
    if (isAsking && !answersJoin) await calls.hurry(address);
    const record = await addresses.get(address);
    const link = plainLinkOf(record);
    const turnAway = (reason: Reason) =>
      tasks.addForStranger({ ...draft, id: `${draft.id}-${reason}`, status: rejected(reason) }, !!record);

    if (!link || !(answersJoin || isLinkId(link, message.linkId))) return turnAway('link-unknown');
    if (link.state === 'revoked' && message.kind !== 'tp.link.revoke') return turnAway('link-ended');
    if (isRequest(message))
      return link.state === 'active' ? takeRequest(draft, link, message as Request) : turnAway('link-unknown');
    const earlier = await tasks.get(draft);
    if (earlier) return earlier;
    if (message.kind === 'tp.link.revoke') {
      await calls.takeRevocation(address);
      return tasks.add({ ...draft, status: completed('The link has ended.') });
    }
    const wasAsked = await calls.takeAnswer(address, message);
    return tasks.add({ ...draft, status: wasAsked ? completed('The answer is passed on.') : rejected('not-proposed') });
  }

  /** The offer's task id is the credential. */
  async function takeFile(draft: Draft, offers: string[], part: Part): Promise<Task> {
    const { address } = draft;
    const [record, earlier] = await Promise.all([addresses.get(address), tasks.get(draft)]);
    if (earlier?.status.state === 'TASK_STATE_COMPLETED') return earlier;
    const offered = (await Promise.all(offers.map((id) => tasks.get({ address, id })))).find(awaitsBytes);
    const isExpected = record && offered && plainLinkOf(record)?.state === 'active';
    const status = isExpected ? await takeBytes(context, record.device, offered, part) : rejected('file-not-accepted');
    if (!status.reason) return tasks.add({ ...draft, status });
    return tasks.addForStranger({ ...draft, id: `${draft.id}-${status.reason}`, status }, !!record);
  }

  /** The length in base64 of the largest file that is expected at the address. */
  async function roomForFile(address: string): Promise<number> {
    const sizes = (await tasks.list(address)).filter(awaitsBytes).map(({ file }) => file?.offer.size ?? 0);
    return Math.ceil((Math.max(0, ...sizes) * 4) / 3);
  }

  return { take, takeFile, roomForFile };
}
