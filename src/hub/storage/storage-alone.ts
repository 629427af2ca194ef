import { EventEmitter } from 'node:events';
import type { Attend, Duties, Queues, Signals } from './storage.ts';

/** Signals and duties for a hub that shares its storage with no other. */
export function workingAlone(queues: Queues): { signals: Signals; duties: Duties } {
  const topics = new EventEmitter().setMaxListeners(0);
  const attendants = new Map<string, Attend>();

  return {
    signals: {
      send: (topic) => void topics.emit(topic),
      isWatched: async (topic) => topics.listenerCount(topic) > 0,
      watch(topic, listener) {
        topics.on(topic, listener);
        return () => void topics.off(topic, listener);
      },
    },
    duties: {
      async assume(prefix, attend) {
        attendants.set(prefix, attend);
        for (const queue of await queues.names(prefix)) void attend(queue);
      },
      call: async (queue) => attendants.get(queue.slice(0, queue.indexOf('.') + 1))?.(queue),
    },
  };
}
