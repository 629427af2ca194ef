import { SECOND } from '../../../time/units.ts';
import { LIMITS } from '../../limits.ts';
import { A2aError } from '../errors.ts';
import type { Tasks } from './store.ts';
import { isOpen, taskJson, type Task } from './task.ts';

/** Keeps proxies from closing a quiet stream, and notices a task that has run out of time. */
const HEARTBEAT = 15 * SECOND;

/** Results to stream, with undefined for a heartbeat. */
export type Events = (signal: AbortSignal) => AsyncIterable<object | undefined> | Iterable<object>;

/** The task as it is, and then how it ends. */
export function subscribe(tasks: Tasks, first: Task): Events {
  if (!isOpen(first)) throw new A2aError('UNSUPPORTED_OPERATION', 'This task has already ended.');
  if (tasks.watchers(first) >= LIMITS.streamsPerTask) {
    throw new A2aError('UNSUPPORTED_OPERATION', `A task may have ${LIMITS.streamsPerTask} streams at once.`);
  }

  return async function* (signal) {
    let wake = (): void => undefined;
    const stopWatching = tasks.watch(first, () => wake());
    const heartbeat = setInterval(() => wake(), HEARTBEAT);
    signal.addEventListener('abort', () => wake());
    try {
      yield { task: taskJson(first) };
      while (!signal.aborted) {
        const woken = new Promise<void>((resolve) => (wake = resolve));
        const task = await tasks.get(first);
        if (!task) return;
        if (!isOpen(task)) {
          const { id: taskId, contextId, status, artifacts = [] } = taskJson(task);
          for (const artifact of artifacts) yield { artifactUpdate: { taskId, contextId, artifact, lastChunk: true } };
          yield { statusUpdate: { taskId, contextId, status } };
          return;
        }
        yield undefined;
        await woken;
      }
    } finally {
      stopWatching();
      clearInterval(heartbeat);
    }
  };
}
