import { randomBytes } from 'node:crypto';
import { WebSocket } from 'ws';
import { approveAll as approvePending } from '../../e2e/support/friends.ts';
import { createAgent, type Agent } from '../../src/agent/agent.ts';
import type { Ports } from '../../src/agent/ports.ts';
import { expandSchedule } from '../../src/calendar/ics/expand.ts';
import { readCalendar } from '../../src/calendar/ics/read.ts';
import { memoryStore } from '../../test/support/memory.ts';

export type Entries = Record<string, unknown>;

/** A real agent in this process. Its store is `entries`, which it keeps up to date. */
export async function contactOn(entries: Entries): Promise<Agent> {
  const store = memoryStore();
  await store.commit(Object.entries(entries));
  let turn: Promise<unknown> = Promise.resolve();
  const ports: Ports = {
    store: { ...store, commit: (writes) => (Object.assign(entries, Object.fromEntries(writes)), store.commit(writes)) },
    lock(work) {
      const done = turn.then(work);
      turn = done.catch(() => undefined);
      return done;
    },
    openSocket: (url) => new WebSocket(url),
    calendars: {
      read: async (...args) => readCalendar(args[0], args[1]),
      expand: async (...args) => expandSchedule(...args),
    },
    now: () => Date.now(),
    random: (length) => new Uint8Array(randomBytes(length)),
  };
  return createAgent(ports);
}

/** The account's owner, as a contact knows them. */
export const ownerFor = async (contact: Agent): Promise<string> => (await contact.people())[0]?.id ?? '';

export const approveAll = (agent: Agent): Promise<void> => agent.sync().then(() => approvePending(agent));

export async function inBatches<T>(items: T[], work: (batch: T[]) => Promise<unknown>): Promise<void> {
  for (let first = 0; first < items.length; first += 50) await work(items.slice(first, first + 50));
}
