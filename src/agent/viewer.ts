import type { Ports } from './ports.ts';
import { Refusal } from './refusal.ts';
import type { View } from './step.ts';
import { formatAfter, ledger, migrate, STORE_MIGRATIONS } from './store/format.ts';
import { createMemory, type Memory } from './store/memory.ts';
import { openTransaction } from './store/transaction.ts';
import { hubState } from './sync/hub-state.ts';

export type Viewer = ReturnType<typeof createViewer>;

/** The half of the runtime that reads. It needs no message rules, and so no schemas or keys. */
export function createViewer(
  ports: Pick<Ports, 'store' | 'lock' | 'now' | 'calendars'>,
  migrations = STORE_MIGRATIONS,
) {
  const format = formatAfter(migrations);
  const upgrade = () => migrate(ports, migrations);
  let clockOffset = 0;
  let latest: Memory | undefined;
  const now = (): number => ports.now() + clockOffset;

  async function begin(upgradeUnderLock: () => Promise<void>) {
    for (;;) {
      const known = (await openTransaction(ports.store).read(ledger)) ?? { format, lastTick: 0 };
      if (known.format > format) throw new Refusal('newer-data');
      if (known.format === format) {
        const memory = (latest = latest?.isGoodAt(known.lastTick) ? latest : createMemory(ports.store, known.lastTick));
        const { writes, ...writer } = openTransaction(memory);
        const hub = await writer.read(hubState);
        clockOffset = hub.clockOffset;
        const state = { ...writer, now: now(), calendars: ports.calendars };
        return { state, writes, memory, lastTick: known.lastTick, hasMoved: hub.moved };
      }
      await upgradeUnderLock();
    }
  }

  const view = async <T>(work: (view: View) => Promise<T>): Promise<T> =>
    work((await begin(() => ports.lock(upgrade))).state);

  return {
    format,
    now,
    view,
    /** Turns a function of a view into one of the agent's methods. */
    look:
      <Args extends unknown[], T>(work: (view: View, ...args: Args) => Promise<T>) =>
      (...args: Args) =>
        view((seen) => work(seen, ...args)),
    /** For a step, which holds the lock already. */
    beginUnderLock: () => begin(upgrade),
  };
}
