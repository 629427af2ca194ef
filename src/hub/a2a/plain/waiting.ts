import type { Message } from '../../../protocol/messages.ts';
import { TooManyTasks } from '../tasks/store.ts';
import { CANCELED, isOpen, rejected, WAITING, type Task } from '../tasks/task.ts';
import type { Draft, PlainContext } from './context.ts';
import { THIS_LINK } from './link.ts';
import type { News } from './tell-device.ts';

/** Holds a task until the device answers it. The task comes first, so that no answer can arrive before it. */
export async function askPerson(
  { tasks, tell }: PlainContext,
  draft: Draft & Pick<Task, 'asks' | 'file'>,
  newsOf: (task: Task) => News,
): Promise<Task> {
  try {
    const task = (await tasks.get(draft)) ?? (await tasks.add({ ...draft, status: WAITING }));
    // Told again on a repeat, in case the hub stopped between the two writes.
    if (!isOpen(task) || (await tell(task.address, newsOf(task), task.id))) return task;
    return (await tasks.finish(task, rejected('full'))) ?? task;
  } catch (error) {
    if (!(error instanceof TooManyTasks)) throw error;
    return tasks.add({ ...draft, asks: undefined, file: undefined, status: rejected('full') });
  }
}

function withdrawalOf({ id, asks }: Task): Message {
  const linkId = THIS_LINK;
  if (asks?.kind === 'tp.meeting.propose') return { kind: 'parley.meeting.cancel', linkId, meetingId: id };
  if (asks?.kind === 'tp.file.offer') return { kind: 'parley.file.close', linkId, fileId: id, outcome: 'withdrawn' };
  return { kind: 'tp.link.revoke', linkId };
}

/** Resolves to undefined if the task has already ended. */
export async function cancelTask({ tasks, tell }: PlainContext, task: Task): Promise<Task | undefined> {
  const canceled = await tasks.finish(task, CANCELED);
  if (canceled) await tell(task.address, { message: withdrawalOf(task) });
  return canceled;
}
