import type { Ports } from './ports.ts';
import type { Runtime } from './step.ts';
import type { createSync } from './sync/sync.ts';

/** What a feature that loads late is built on. */
export interface Core {
  ports: Ports;
  runtime: Runtime;
  hub: ReturnType<typeof createSync>;
}
