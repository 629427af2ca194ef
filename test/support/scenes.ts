import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import type { Agent } from '../../src/agent/agent.ts';
import { openDiskPorts } from '../../src/cli/profile/ports.ts';
import type { Interval } from '../../src/time/intervals.ts';
import { ceilTo, DAY, HOUR } from '../../src/time/units.ts';
import { freePort, parley, scratchFolder, type Run } from './processes.ts';
import { approveFirst, createWorld, link, settle, type TestAgent } from './world.ts';

const FIRST_DAY = ceilTo(Date.now(), DAY) + DAY;

/** Hours of a UTC day, counted from one that is one to two days ahead. */
export const hoursOn = (day: number, from: number, to = from + 1): Interval => [
  FIRST_DAY + day * DAY + from * HOUR,
  FIRST_DAY + day * DAY + to * HOUR,
];

function calendarWith(events: Interval[], title = 'Busy'): Uint8Array {
  const stamp = (time: number) => new Date(time).toISOString().replace(/[-:]|\.\d+/g, '');
  const blocks = events.map(
    ([start, end], index) =>
      `BEGIN:VEVENT\r\nUID:${index}\r\nDTSTART:${stamp(start)}\r\nDTEND:${stamp(end)}\r\nSUMMARY:${title}\r\nEND:VEVENT\r\n`,
  );
  return new TextEncoder().encode(`BEGIN:VCALENDAR\r\nVERSION:2.0\r\n${blocks.join('')}END:VCALENDAR\r\n`);
}

export function calendarFile(events: Interval[], title?: string): string {
  const file = join(scratchFolder(), 'calendar.ics');
  writeFileSync(file, calendarWith(events, title));
  return file;
}

export async function importCalendar(agent: Agent, events: Interval[]): Promise<void> {
  await agent.saveCalendar(await agent.draftCalendar(calendarWith(events), { kind: 'file', name: 'calendar' }));
}

type World = ReturnType<typeof createWorld>;
export type Player = TestAgent & { folder: string; command(...args: string[]): Promise<Run> };

/** One profile, open both in this process and to the built command. Its clock is the real one, as the command's is. */
export async function player(world: World, hub: { url: string }, name: string): Promise<Player> {
  const folder = scratchFolder();
  const disk = openDiskPorts(folder);
  const agent = await world.person(hub, name, 'UTC', disk);
  onTestFinished(() => agent.close().then(() => disk.close()));
  return { ...agent, folder, command: (...args) => parley([...args, '--profile', folder, '--json']) };
}

/** Anna and Boris on one hub, not yet linked. */
export async function strangers() {
  const world = createWorld();
  const hub = await world.hub();
  const [anna, boris] = await Promise.all([player(world, hub, 'Anna'), player(world, hub, 'Boris')]);

  /** Moves the hub's clock, which both take up on connecting again. */
  async function skip(time: number): Promise<void> {
    world.skip(time);
    for (const agent of [anna, boris]) await agent.reconnect().then(agent.sync);
  }
  return { world, hub, anna, boris, skip };
}

export async function friends() {
  const scene = await strangers();
  return { ...scene, linkId: await link(scene.anna, scene.boris) };
}

/** Anna and Boris, linked across two hubs, of which either can be started again on its port. */
export async function friendsOnTwoHubs() {
  const world = createWorld();
  const ports = await Promise.all([freePort(), freePort()]);
  const allowedHosts = ports.map((port) => `127.0.0.1:${port}`);
  const start = (port: number, data?: string) => world.hub({ port, data, allowedHosts });
  const [annasHub, borissHub] = await Promise.all([start(ports[0]), start(ports[1])]);
  const [anna, boris] = await Promise.all([world.person(annasHub, 'Anna'), world.person(borissHub, 'Boris')]);
  return { world, annasHub, borissHub, start, anna, boris, linkId: await link(anna, boris) };
}

/** Resolves to the id of a meeting that both have confirmed. */
export async function agree(proposer: Agent, guest: Agent, linkId: string, slot: Interval): Promise<string> {
  const id = await proposer.propose(linkId, { slots: [slot] });
  await proposer.sync();
  await guest.sync();
  await approveFirst(guest);
  await settle(guest, proposer);
  return id;
}

export async function firstDecision(agent: Agent) {
  const [decision] = await agent.pending();
  if (!decision) throw new Error('nothing waits for a decision');
  return decision;
}

/** A failure as the command must give it: the exit code, one line of text, and the same line as JSON. */
export function expectFailure({ exitCode, stdout, stderr }: Run, code: string, text: string, exit = 1): void {
  const message = stderr.trimEnd();
  expect({ exitCode, ...JSON.parse(stdout) }).toEqual({ exitCode: exit, error: { code, message } });
  expect(message).toContain(text);
  expect(message).not.toContain('\n');
}
