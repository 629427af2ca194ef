import type { Ports } from '../agent/ports.ts';
import { indexedDbStore } from './store.ts';

/** What every tab and worker of the app has in common. */
export const statePorts: Pick<Ports, 'store' | 'lock' | 'now'> = {
  store: indexedDbStore,
  lock: (work) => navigator.locks.request('parley-step', work),
  now: () => Date.now(),
};

/** Each of them says here that it has changed the store. */
export const others = new BroadcastChannel('parley');
