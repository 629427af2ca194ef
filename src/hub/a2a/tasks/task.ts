import { TRUSTED_PERSONS_EXTENSION } from '../../../protocol/a2a.ts';
import { encodePlain, type PlainMessage, type PlainOf } from '../../../protocol/plain/messages.ts';
import type { NewHook, TASK_STATES } from '../params.ts';
import { isReason, REASONS, type Reason } from './reasons.ts';

export interface Status {
  state: (typeof TASK_STATES)[number];
  text: string;
  reason?: Reason;
  /** The data part of its artifact. */
  answer?: object;
}

export interface TaskRef {
  address: string;
  id: string;
}

export type Hook = NewHook & { id: string; taskId: string };

/** It has no history: what the caller said is sealed to the device, and not kept here. */
export interface Task extends TaskRef {
  contextId: string;
  status: Status;
  at: number;
  /** What waits for the person, and until when. */
  asks?: { kind: 'tp.link.request' | 'tp.meeting.propose' | 'tp.file.offer'; until: number };
  /** An offer whose bytes have not come, and the key to seal them under. */
  file?: { offer: PlainOf<'tp.file.offer'>; key: string; isAccepted?: boolean };
  hooks: Hook[];
  /** The hooks that have not heard how it ended. */
  untold?: { ids: string[]; tries: number };
  expiresAt: number;
}

export const WAITING: Status = {
  state: 'TASK_STATE_INPUT_REQUIRED',
  text: 'Waiting for the person whom this agent serves. Nothing that you send can answer for them.',
};

export const CANCELED: Status = { state: 'TASK_STATE_CANCELED', text: 'The request is withdrawn.' };

export const completed = (text: string, answer?: PlainMessage): Status => ({
  state: 'TASK_STATE_COMPLETED',
  text,
  answer: answer && encodePlain(answer),
});

export const rejected = (reason: Reason): Status => ({ state: 'TASK_STATE_REJECTED', text: REASONS[reason], reason });

/** A device has reasons that are no caller's business. */
export const rejectedFor = (code = ''): Status => rejected(isReason(code) ? code : 'refused');

export const isOpen = ({ status }: Pick<Task, 'status'>): boolean => status.state === WAITING.state;

export function taskJson({ id, contextId, status, at }: Task) {
  const { state, text, reason, answer } = status;
  const message = {
    messageId: `${id}-${state}`,
    taskId: id,
    contextId,
    role: 'ROLE_AGENT',
    parts: [{ text }],
    metadata: reason && { reason },
  };
  const parts = [{ data: answer, mediaType: 'application/json' }];
  return {
    id,
    contextId,
    status: { state, message, timestamp: new Date(at).toISOString() },
    artifacts: answer && [{ artifactId: 'answer', parts, extensions: [TRUSTED_PERSONS_EXTENSION] }],
  };
}
