import type { Message } from '../../../protocol/messages.ts';
import type { PlainMessage } from '../../../protocol/plain/messages.ts';
import { answerTo, failureOf } from './answers.ts';
import { waitAfter, type Call } from './call.ts';
import { THIS_LINK } from './link.ts';
import type { Progress } from './remote.ts';
import type { News } from './tell-device.ts';

/** What to tell the device, and what becomes of the call. With no `change`, the call is over. */
export interface Move {
  news?: News;
  change?: Partial<Call>;
}

function newsOf({ id }: Call, hasArrived: boolean, problem?: string, message?: Message): News {
  return { message, call: { id, delivery: hasArrived ? 'delivered' : 'at-hub', problem } };
}

export function giveUp(call: Call, problem: string): Move {
  const delivery = call.phase === 'send' ? 'dropped' : 'delivered';
  return { news: { message: failureOf(call.message, problem), call: { id: call.id, delivery, problem } } };
}

/** The answer may still come, from the person this time or as a message of its own. */
const listen = (call: Call, problem: string, message?: Message): Move => ({
  news: newsOf(call, true, problem, message),
  change: { phase: 'listen', problem, dueAt: call.deadline },
});

/** Undefined if nothing that the peer said answers the call. */
export function afterAnswer(call: Call, said: PlainMessage[], task: string | undefined, now: number): Move | undefined {
  const message = said.map((each) => answerTo(call.message, each, now)).find((answer) => answer !== undefined);
  if (!message || call.accepted) return undefined;
  if (message.kind === 'parley.file.accept') {
    const change = { phase: 'send', accepted: { offerTask: task }, problem: undefined, tries: 0, dueAt: 0 } as const;
    return { news: newsOf(call, true), change };
  }
  if (message.kind === 'tp.meeting.confirm' && message.status === 'accepted' && !message.confirmedByHuman) {
    return listen(call, 'not-approved', message);
  }
  const linkId = said.find((each) => each.kind === 'tp.link.accept')?.linkId;
  return { news: { ...newsOf(call, true, undefined, message), linkId } };
}

export function nextMove(call: Call, progress: Progress, now: number): Move {
  const { message, tries, phase } = call;
  const again = { tries: tries + 1, dueAt: now + waitAfter(tries) };
  if (progress.state === 'failing') {
    const { problem } = progress;
    // A peer that answered with rubbish has seen the message, and may not know a repeat when it sees one.
    if (phase === 'send' && problem !== 'peer-unreachable' && problem !== 'peer-slow') return giveUp(call, problem);
    const news = problem === call.problem ? undefined : newsOf(call, phase !== 'send', problem);
    return { news, change: { ...again, problem } };
  }
  const needsAnswer = !call.accepted && message.kind !== 'tp.link.revoke' && message.kind !== 'tp.arrival.notice';
  if (progress.state === 'waiting') {
    const news = phase === 'send' || call.problem ? newsOf(call, true) : undefined;
    return { news, change: { ...again, phase: 'follow', task: progress.task, problem: undefined } };
  }
  const task = progress.state === 'done' ? progress.task : undefined;
  const answered = afterAnswer(call, progress.said, task, now);
  if (answered) return answered;
  if (progress.state === 'refused') return giveUp({ ...call, phase: 'follow' }, progress.reason);
  if (message.kind === 'tp.file.offer') {
    if (needsAnswer) return giveUp({ ...call, phase: 'follow' }, 'peer-no-answer');
    const close = {
      kind: 'parley.file.close',
      linkId: THIS_LINK,
      fileId: message.fileId,
      outcome: 'received',
    } as const;
    return { news: newsOf(call, true, undefined, close) };
  }
  return needsAnswer ? listen(call, 'peer-no-answer') : { news: newsOf(call, true) };
}
