import { LIMITS } from '../../limits.ts';
import type { HttpClient } from '../../outbound/http-client.ts';
import { A2aError } from '../errors.ts';
import { checked, hookParams, hooksParams, listParams, newHookParams, taskParams, type NewHook } from '../params.ts';
import type { Tasks } from './store.ts';
import { taskJson, type Hook, type Task, type TaskRef } from './task.ts';
import { checkedHook } from './webhooks.ts';

export interface Caller {
  address: string;
  /** The token of the Authorization header. */
  credential?: string;
  /** Where the request came from, as the limits name it. */
  source: string;
}

interface Dependencies {
  tasks: Tasks;
  http: HttpClient;
  holdsLink: (caller: Caller) => Promise<boolean>;
  cancel: (task: Task) => Promise<Task | undefined>;
  onHooks: (ref: TaskRef) => Promise<void>;
}

const DEFAULT_PAGE = 50;

/** Sorts by the last change, and names a place in that order. */
const cursorOf = ({ at, id }: Task): string => String(Math.floor(at)).padStart(15, '0') + id;

export type TaskMethods = ReturnType<typeof createTaskMethods>;

export function createTaskMethods({ tasks, http, holdsLink, cancel, onHooks }: Dependencies) {
  /** A task's id is its secret. Someone who says that they are another caller is refused even with it. */
  async function requireTask(caller: Caller, id: string): Promise<Task> {
    const task = await tasks.get({ address: caller.address, id });
    if (task && (caller.credential === undefined || (await holdsLink(caller)))) return task;
    throw new A2aError('TASK_NOT_FOUND', 'There is no such task.');
  }

  async function addHook(task: Task, given: NewHook): Promise<Hook> {
    const hook = checkedHook(http, task.id, given);
    await tasks.change(task, (current) => {
      const hooks = [...current.hooks.filter(({ id }) => id !== hook.id), hook];
      if (hooks.length <= LIMITS.hooksPerTask) return { ...current, hooks };
      throw new A2aError('INVALID_PARAMS', `A task may have ${LIMITS.hooksPerTask} push notification configs.`);
    });
    await onHooks(task);
    return hook;
  }

  const methods = {
    GetTask: async (caller: Caller, params: unknown) =>
      taskJson(await requireTask(caller, checked(taskParams, params).id)),

    async CancelTask(caller: Caller, params: unknown) {
      const canceled = await cancel(await requireTask(caller, checked(taskParams, params).id));
      if (canceled) return taskJson(canceled);
      throw new A2aError('TASK_NOT_CANCELABLE', 'This task has already ended.');
    },

    async ListTasks(caller: Caller, params: unknown) {
      const { contextId, status, pageSize = DEFAULT_PAGE, pageToken, ...rest } = checked(listParams, params ?? {});
      const found = ((await holdsLink(caller)) ? await tasks.list(caller.address) : [])
        .filter((task) => !contextId || task.contextId === contextId)
        .filter((task) => !status || status === 'TASK_STATE_UNSPECIFIED' || task.status.state === status)
        .filter(({ at }) => at >= (rest.statusTimestampAfter ?? 0))
        .toSorted((a, b) => (cursorOf(a) < cursorOf(b) ? 1 : -1));
      const left = found.filter((task) => !pageToken || cursorOf(task) < pageToken);
      const last = left.length > pageSize ? left[pageSize - 1] : undefined;
      const page = left.slice(0, pageSize).map(taskJson);
      return {
        tasks: rest.includeArtifacts ? page : page.map((task) => ({ ...task, artifacts: undefined })),
        nextPageToken: last ? cursorOf(last) : '',
        pageSize,
        totalSize: found.length,
      };
    },

    async CreateTaskPushNotificationConfig(caller: Caller, params: unknown) {
      const { taskId, ...hook } = checked(newHookParams, params);
      return addHook(await requireTask(caller, taskId), hook);
    },

    async GetTaskPushNotificationConfig(caller: Caller, params: unknown) {
      const { taskId, id } = checked(hookParams, params);
      const hook = (await requireTask(caller, taskId)).hooks.find((candidate) => candidate.id === id);
      if (hook) return hook;
      throw new A2aError('TASK_NOT_FOUND', 'The task has no such push notification config.');
    },

    ListTaskPushNotificationConfigs: async (caller: Caller, params: unknown) => ({
      configs: (await requireTask(caller, checked(hooksParams, params).taskId)).hooks,
      nextPageToken: '',
    }),

    async DeleteTaskPushNotificationConfig(caller: Caller, params: unknown) {
      const { taskId, id } = checked(hookParams, params);
      const without = (task: Task) => ({ ...task, hooks: task.hooks.filter((hook) => hook.id !== id) });
      await tasks.change(await requireTask(caller, taskId), without);
      return {};
    },
  };

  return { methods, requireTask, addHook };
}
