import type { Chance } from './chance.ts';
import type { Clock } from './clock.ts';
import type { Faults } from './faults.ts';
import type { Trace } from './trace.ts';
import type { Wire } from './wire.ts';

/** What every part of one run shares. */
export interface Surroundings {
  chance: Chance;
  clock: Clock;
  faults: Faults;
  trace: Trace;
  wire: Wire;
  /** Errors that no injected fault explains. Any one fails the run. */
  surprises: unknown[];
}
