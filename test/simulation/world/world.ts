import type { Interval } from '../../../src/time/intervals.ts';
import type { Tap } from '../people/diary.ts';
import type { Guest } from '../people/guests.ts';
import { takeOverGlobals } from '../platform/globals.ts';
import { listening } from '../platform/server.ts';
import { carryCallsBy } from '../platform/undici.ts';
import { createCalls } from './calls.ts';
import { createChance } from './chance.ts';
import { createClock } from './clock.ts';
import { createFaults } from './faults.ts';
import type { Hub } from './hub.ts';
import type { Phone } from './phone.ts';
import type { Surroundings } from './surroundings.ts';
import { createTrace } from './trace.ts';
import { createWire } from './wire.ts';

export interface Person {
  name: string;
  phone: Phone;
  hub: Hub;
  /** Marked busy before anything else happens. */
  blocked: Interval;
  /** Empty in a run with no restores. */
  backups: { order: number; contents: string }[];
  restores: Restore[];
}

interface Restore {
  /** The places of the backup and of the restore in the order of all events. */
  from: number;
  order: number;
  oldPhone: Phone;
  stillRuns: boolean;
}

export interface World extends Surroundings {
  hubs: Hub[];
  people: Person[];
  /** In this run people mostly plan groups. */
  hasGroups: boolean;
  guests: Guest[];
  /** Everything that anyone tapped, in order. */
  diary: Tap[];
  /** How far any app's idea of the time can have been from the truth. */
  worstClockError: number;
}

/** An empty world, which takes the place of the last one in this process. */
export function createWorld(seed: number): World {
  const chance = createChance(seed);
  const clock = createClock();
  const trace = createTrace(clock);
  const surroundings = { chance, clock, trace, faults: createFaults(chance, trace), wire: createWire(trace) };
  const world = {
    ...surroundings,
    surprises: [],
    hubs: [],
    people: [],
    hasGroups: chance.odds(0.4),
    guests: [],
    diary: [],
    worstClockError: 0,
  };
  takeOverGlobals(clock, chance);
  listening.clear();
  carryCallsBy(createCalls(world));
  return world;
}
