import { pino } from 'pino';
import { onTestFinished } from 'vitest';
import { createAgent, type Agent } from '../../src/agent/agent.ts';
import { actionFor, type Choice } from '../../src/agent/decisions.ts';
import type { JoinOptions } from '../../src/agent/links/joining.ts';
import type { Ports } from '../../src/agent/ports.ts';
import { openDiskPorts } from '../../src/cli/profile/ports.ts';
import { startHub, type Hub } from '../../src/hub/hub.ts';
import type { HubOptions } from '../../src/hub/options.ts';
import { openSqliteStorage } from '../../src/hub/storage/sqlite.ts';
import { scratchFolder } from './processes.ts';

export type TestHub = Hub & { data: string };
export type TestAgent = Agent & { ports: Ports };

/** Real hubs and agents in this process, on real sockets and databases, under one clock that a test can move. */
export function createWorld() {
  let skipped = 0;
  const now = (): number => Date.now() + skipped;
  const closers: (() => Promise<void>)[] = [];
  onTestFinished(async () => {
    for (const close of closers.toReversed()) await close();
  });

  return {
    now,
    skip: (time: number): void => void (skipped += time),

    async hub({ data = scratchFolder(), ...options }: Partial<HubOptions> & { data?: string } = {}): Promise<TestHub> {
      const defaults = { host: '127.0.0.1', port: 0, allowedHosts: [], now, log: pino({ level: 'error' }) };
      const hub = await startHub({ ...defaults, storage: openSqliteStorage(data, now), ...options });
      let closing: Promise<void> | undefined;
      const close = (grace?: number) => (closing ??= hub.close(grace));
      closers.push(close);
      return { ...hub, data, close };
    },

    async person(hub: { url: string }, name: string, zone = 'UTC', overrides: Partial<Ports> = {}): Promise<TestAgent> {
      const disk = openDiskPorts(scratchFolder());
      const ports = { ...disk, now, ...overrides };
      const agent = createAgent(ports);
      closers.push(() => agent.close().then(() => disk.close()));
      await agent.createIdentity({ name, zone, hubUrl: hub.url });
      await agent.sync();
      return { ...agent, ports };
    },
  };
}

/** Enough turns for a message, its answer and their receipts. */
export async function settle(...agents: Agent[]): Promise<void> {
  for (let turn = 0; turn < 3; turn++) for (const agent of agents) await agent.sync();
}

/** Says yes to the first thing that waits. */
export async function approveFirst(agent: Agent, choice?: Choice): Promise<void> {
  const [decision] = await agent.pending();
  if (!decision) throw new Error('nothing waits for a decision');
  const action = actionFor(decision, choice);
  await agent.perform(action, await agent.approve(action));
}

/** Resolves to the link's id, which is the same on both sides. */
export async function link(inviter: Agent, joiner: Agent, options?: JoinOptions): Promise<string> {
  const invite = await inviter.createInvite();
  await inviter.sync();
  const id = await joiner.join(invite.link, options);
  if (!id) throw new Error('the join was queued');
  await joiner.sync();
  await inviter.sync();
  await approveFirst(inviter);
  await settle(inviter, joiner);
  return id;
}
