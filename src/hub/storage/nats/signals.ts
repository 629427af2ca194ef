import { setTimeout as sleep } from 'node:timers/promises';
import { SECOND } from '../../../time/units.ts';
import type { Signals } from '../storage.ts';
import { digest, type Layout } from './layout.ts';

const WOKEN_AT_ONCE = 100;

export function createNatsSignals({ nc, name }: Layout): Signals {
  const subjectOf = (topic: string): string => `${name}.signal.${digest(topic)}`;
  const missed = `${name}.missed`;
  const watchers = new Set<{ listener: () => void }>();

  /** A few at a time, because each is a phone that will come for its mail. */
  async function wakeAll(): Promise<void> {
    let count = 0;
    for (const { listener } of watchers) {
      listener();
      if (++count % WOKEN_AT_ONCE === 0) await sleep(SECOND / 10, undefined, { ref: false });
    }
  }

  /** What this hub sent while it was cut off is lost as well, so every hub is told. */
  async function announceGaps(): Promise<void> {
    for await (const { type } of nc.status()) if (type === 'reconnect') nc.publish(missed);
  }

  nc.subscribe(missed, { callback: () => void wakeAll() });
  void announceGaps();

  return {
    send(topic) {
      if (!nc.isClosed()) nc.publish(subjectOf(topic));
    },

    // With no subscriber, the server itself answers at once.
    isWatched: (topic) =>
      nc.request(subjectOf(topic), undefined, { timeout: SECOND }).then(
        () => true,
        () => false,
      ),

    watch(topic, listener) {
      const watcher = { listener };
      const subscription = nc.subscribe(subjectOf(topic), {
        callback(error, message) {
          if (!error && !message.respond()) listener();
        },
      });
      watchers.add(watcher);
      return () => {
        watchers.delete(watcher);
        subscription.unsubscribe();
      };
    },
  };
}
