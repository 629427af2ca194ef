import { MINUTE } from '../../../time/units.ts';
import { LIMITS } from '../../limits.ts';
import { storeOnce, update, type Storage } from '../../storage/storage.ts';
import { isOpen, rejected, type Status, type Task, type TaskRef } from './task.ts';

export type NewTask = Omit<Task, 'at' | 'expiresAt' | 'untold'>;
type Listed = Pick<Task, 'id' | 'expiresAt'> & { until?: number };

/** Long enough to be read again, and too short to be worth filling a disk with. */
const STRANGERS_RETENTION = 10 * MINUTE;

interface Dependencies {
  storage: Storage;
  retention: number;
  now: () => number;
  /** Called before a caller hears that a task with hooks has changed. */
  onHooks: (ref: TaskRef) => Promise<void>;
}

export type Tasks = ReturnType<typeof createTasks>;

/** An address serves one link, so its list is that of one caller. */
export function createTasks({ storage: { records, queues, signals }, retention, now, onHooks }: Dependencies) {
  const watchers = new Map<string, number>();
  const keyOf = ({ address, id }: TaskRef): string => `task.${address}.${id}`;
  const listKeyOf = (address: string): string => `tasks.${address}`;
  const live = (list: Listed[] = []) => list.filter(({ expiresAt }) => expiresAt > now());
  const listed = async (address: string) => live((await records.get<Listed[]>(listKeyOf(address)))?.value);
  const waits = ({ until = 0 }: Listed): boolean => until > now();
  const untoldOf = ({ hooks }: NewTask) => ({ ids: hooks.map(({ id }) => id), tries: 0 });

  const changeList = (address: string, changed: (list: Listed[]) => Listed[]) =>
    update<Listed[]>(records, listKeyOf(address), (list) => {
      const value = changed(live(list));
      return { value, expiresAt: Math.max(0, ...value.map(({ expiresAt }) => expiresAt)) };
    });

  /** Resolves to the changed task, or to undefined if nothing changed. */
  async function change(ref: TaskRef, changed: (task: Task) => Task | undefined): Promise<Task | undefined> {
    let value: Task | undefined;
    await update<Task>(records, keyOf(ref), (task) => {
      value = task && changed(task);
      return value && { value, expiresAt: value.expiresAt };
    });
    return value;
  }

  const erase = (ref: TaskRef) =>
    update<Task | null>(records, keyOf(ref), (task) => (task ? { value: null, expiresAt: 0 } : undefined));

  /** The first ending stands. Resolves to the task if this was it. */
  async function finish(ref: TaskRef, status: Status, file?: Task['file']): Promise<Task | undefined> {
    const ending = { status, file, at: now(), expiresAt: now() + retention };
    const task = await change(ref, (open) =>
      isOpen(open) ? { ...open, ...ending, untold: untoldOf(open) } : undefined,
    );
    if (!task) return undefined;
    const { id, expiresAt } = task;
    await changeList(ref.address, (list) => list.map((entry) => (entry.id === id ? { id, expiresAt } : entry)));
    if (task.hooks.length > 0) await onHooks(ref);
    signals.send(keyOf(ref));
    return task;
  }

  async function get(ref: TaskRef): Promise<Task | undefined> {
    const task = (await records.get<Task>(keyOf(ref)))?.value;
    if (!task?.asks || !isOpen(task) || now() < task.asks.until) return task;
    return (await finish(ref, rejected('unanswered'))) ?? get(ref);
  }

  async function list(address: string): Promise<Task[]> {
    const tasks = await Promise.all((await listed(address)).map(({ id }) => get({ address, id })));
    return tasks.filter((task) => task !== undefined);
  }

  /** Makes room by forgetting the oldest task that has ended. */
  async function addToList({ address, id, expiresAt, asks }: Task): Promise<void> {
    let oldest: Listed | undefined;
    await changeList(address, (before) => {
      const others = before.filter((entry) => entry.id !== id);
      oldest = others.length >= LIMITS.tasksPerLink ? others.find((entry) => !waits(entry)) : undefined;
      if (asks && others.filter(waits).length >= LIMITS.openTasksPerLink) throw new TooManyTasks();
      return [...others.filter((entry) => entry !== oldest), { id, expiresAt, until: asks?.until }];
    });
    if (oldest) await erase({ address, id: oldest.id });
  }

  /** Of two calls with one id, both resolve to the first one's task. */
  const store = (task: Task): Promise<Task> => storeOnce(records, keyOf(task), task, task.expiresAt);

  return {
    get,
    list,
    change,
    finish,

    async add(details: NewTask): Promise<Task> {
      const untold = isOpen(details) ? undefined : untoldOf(details);
      const task = { ...details, untold, at: now(), expiresAt: (details.asks?.until ?? now()) + retention };
      await addToList(task);
      const stored = await store(task);
      if (stored.hooks.length > 0) await onHooks(stored);
      return stored;
    },

    /** A refusal to someone with no credential. Only a few are kept, on no list, and none calls a hook. */
    async addForStranger(details: NewTask, isKnownAddress: boolean): Promise<Task> {
      const task = { ...details, hooks: [], at: now(), expiresAt: now() + STRANGERS_RETENTION };
      const [queue, tag] = [`strangers.${task.address}`, task.address];
      if (!isKnownAddress || (await queues.measure(queue)).count >= LIMITS.strangersTasksPerAddress) return task;
      await queues.append(queue, { tag, id: task.id, value: true, expiresAt: task.expiresAt });
      return store(task);
    },

    /** When a link ends, what waited is rejected and the answers that were given are erased. */
    async close(address: string): Promise<void> {
      for (const task of await list(address)) {
        if (isOpen(task)) await finish(task, rejected('link-ended'));
        else if (task.status.answer) await erase(task);
      }
    },

    /** Those on this hub. */
    watchers: (ref: TaskRef): number => watchers.get(keyOf(ref)) ?? 0,

    /** Returns the function that stops watching. */
    watch(ref: TaskRef, onEnd: () => void): () => void {
      const key = keyOf(ref);
      const stop = signals.watch(key, onEnd);
      watchers.set(key, (watchers.get(key) ?? 0) + 1);
      return () => {
        stop();
        const left = (watchers.get(key) ?? 1) - 1;
        if (left > 0) watchers.set(key, left);
        else watchers.delete(key);
      };
    },
  };
}

export class TooManyTasks extends Error {}
