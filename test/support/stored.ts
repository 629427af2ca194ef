import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { WebSocket } from 'ws';
import type { Ports } from '../../src/agent/ports.ts';
import type { Interval } from '../../src/time/intervals.ts';
import { DAY, HOUR } from '../../src/time/units.ts';
import { scratchFolder } from './processes.ts';
import { createWorld } from './world.ts';

/** So far ahead that nothing in a fixture has expired, whichever clock opens it. */
export const STORED_AT = Date.UTC(2100, 0, 4);
export const STORED_HUB = 'https://hub.example';
export const STORED_PASSPHRASE = 'a fixture, not a secret';

export const storedSlot = (day: number): Interval => [
  STORED_AT + day * DAY + 10 * HOUR,
  STORED_AT + day * DAY + 11 * HOUR,
];

export const fixture = (version: number, name = ''): string =>
  join(import.meta.dirname, `../fixtures/v${version}`, name);

export function copyOfFixture(version: number, name: string): string {
  const copy = scratchFolder();
  cpSync(fixture(version, name), copy, { recursive: true });
  return copy;
}

/** A hub at the fixtures' time and under their name, and the ports by which an agent reaches it. */
export async function storedWorld(data: string, after = 0) {
  const world = createWorld();
  world.skip(STORED_AT + after - Date.now());
  const hub = await world.hub({ data, url: STORED_HUB, openRegistration: true });
  const reach: Pick<Ports, 'now' | 'openSocket'> = {
    now: world.now,
    openSocket: (url) => new WebSocket(`ws://127.0.0.1:${hub.port}${new URL(url).pathname}`),
  };
  return { world, hub, reach };
}
