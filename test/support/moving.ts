import { onTestFinished } from 'vitest';
import { createAgent, type Agent } from '../../src/agent/agent.ts';
import type { BackupContents } from '../../src/agent/backup/contents.ts';
import type { RestoreOptions } from '../../src/agent/backup/restore.ts';
import { summaryOf } from '../../src/agent/backup/summary.ts';
import { openDiskPorts } from '../../src/cli/profile/ports.ts';
import { freePort, scratchFolder } from './processes.ts';
import { createWorld, link, type TestAgent, type TestHub } from './world.ts';

export function emptyDevice(now: () => number, folder = scratchFolder()): TestAgent {
  const ports = { ...openDiskPorts(folder), now };
  const agent = createAgent(ports);
  onTestFinished(() => agent.close().then(() => ports.close()));
  return { ...agent, ports };
}

/** Anna and Boris, linked across two hubs, and a third hub to move to. */
export async function friendsAndASpareHub() {
  const world = createWorld();
  const ports = await Promise.all([freePort(), freePort(), freePort()]);
  const allowedHosts = ports.map((port) => `127.0.0.1:${port}`);
  const start = (port: number) => world.hub({ port, allowedHosts });
  const [annasHub, borissHub, spareHub] = await Promise.all([start(ports[0]), start(ports[1]), start(ports[2])]);
  const [anna, boris] = await Promise.all([world.person(annasHub, 'Anna'), world.person(borissHub, 'Boris')]);

  async function restore(backup: BackupContents, hub: TestHub, options?: Partial<RestoreOptions>) {
    const device = emptyDevice(world.now);
    await device.restore(backup, { hubUrl: hub.url, keep: summaryOf(backup).people.map(({ id }) => id), ...options });
    return device;
  }
  return { world, start, annasHub, borissHub, spareHub, anna, boris, restore, linkId: await link(anna, boris) };
}

/** What both sides of a link must see alike. */
export async function agenda(agent: Agent) {
  const meetings = await agent.meetings();
  return meetings
    .map(({ id, status, slot, proposal }) => ({
      id,
      status,
      ...(status !== 'cancelled' && { slot, open: proposal?.slots }),
    }))
    .toSorted((a, b) => a.id.localeCompare(b.id));
}
