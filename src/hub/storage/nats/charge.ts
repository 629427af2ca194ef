import { setTimeout as sleep } from 'node:timers/promises';
import type { Subscription } from '@nats-io/transport-node';
import type { Logger } from 'pino';
import { SECOND } from '../../../time/units.ts';
import type { Attend } from '../storage.ts';
import { placeIn, type Cells } from './cells.ts';
import type { Layout, Partition } from './layout.ts';
import { createLease } from './lease.ts';
import { waitingQueues } from './queues.ts';

export interface ChargeDependencies {
  layout: Layout;
  cells: Cells;
  me: string;
  attendants: Map<string, Attend>;
  now: () => number;
  log: Logger;
}

/** How long a hand-over waits for turns that are under way. */
const HAND_OVER_WITHIN = 15 * SECOND;
const RESUMED_AT_ONCE = 64;

/** One hub's side of being in charge of one partition's queues. */
export function createCharge(partition: Partition, { layout, cells, me, attendants, now, log }: ChargeDependencies) {
  const { nc, name, leases } = layout;
  const lease = createLease(cells, placeIn(leases, String(partition.index)), me);
  const subject = `${name}.duty.${partition.index}`;
  const underWay = new Set<Promise<void>>();
  /** The kinds of queue that have been gone through since this hub took charge. */
  let resumed = new Set<string>();
  let calls: Subscription | undefined;
  let wantedAt = 0;

  const isHeld = (): boolean => !!calls && lease.isHeld();

  async function attend(queue: string): Promise<void> {
    const turn = isHeld() ? attendants.get(queue.slice(0, queue.indexOf('.') + 1))?.(queue) : undefined;
    if (!turn) return;
    underWay.add(turn);
    await turn;
    underWay.delete(turn);
  }

  async function resume(prefix: string): Promise<void> {
    let batch: Promise<void>[] = [];
    for await (const queue of waitingQueues(layout, partition, prefix, now)) {
      if (!isHeld()) return;
      if (batch.push(attend(queue)) < RESUMED_AT_ONCE) continue;
      // Paced, but a slow peer must not hold up the rest.
      await Promise.race([Promise.all(batch), sleep(SECOND, undefined, { ref: false })]);
      batch = [];
    }
  }

  function resumeWhatIsLeft(): void {
    const done = resumed;
    for (const prefix of attendants.keys()) {
      if (!isHeld() || done.has(prefix)) continue;
      done.add(prefix);
      resume(prefix).catch((error: unknown) => {
        done.delete(prefix);
        if (!nc.isClosed()) log.warn({ err: error }, 'taking over background work failed, and will be tried again');
      });
    }
  }

  async function hold(): Promise<void> {
    wantedAt = performance.now();
    const isNew = await lease.claim();
    if (!lease.isHeld()) return;
    if (isNew || !calls) resumed = new Set();
    calls ??= nc.subscribe(subject, {
      callback(error, call) {
        if (!error) void attend(call.string()).then(() => nc.isClosed() || call.respond());
      },
    });
    resumeWhatIsLeft();
  }

  async function letGo(): Promise<void> {
    calls?.unsubscribe();
    calls = undefined;
    const isFinishing = lease.isHeld() && underWay.size > 0 && performance.now() - wantedAt < HAND_OVER_WITHIN;
    await (isFinishing ? lease.claim() : lease.release());
  }

  let stepping: Promise<void> | undefined;

  return {
    partition,
    isHeld,
    resumeWhatIsLeft,

    /** Does nothing while the last step is under way. A step that fails is made good by the next. */
    step: (isWanted: boolean): Promise<void> =>
      (stepping ??= (isWanted ? hold() : letGo()).catch(() => undefined).finally(() => (stepping = undefined))),

    /** If nobody answers, whoever takes charge next finds the queue. */
    async call(queue: string): Promise<void> {
      await (isHeld()
        ? attend(queue)
        : nc.request(subject, queue, { timeout: HAND_OVER_WITHIN }).catch(() => undefined));
    },
  };
}
