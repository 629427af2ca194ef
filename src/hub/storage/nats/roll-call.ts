import { nuid } from '@nats-io/transport-node';
import { SECOND } from '../../../time/units.ts';
import { digest, type Layout, type Partition } from './layout.ts';

export const BEAT = SECOND;
const SILENCE = 3.5 * BEAT;

/** Who is alive, and so who ought to have each partition. Hubs may disagree for a moment; the leases decide. */
export function createRollCall({ nc, name }: Layout) {
  const me = nuid.next();
  const heard = new Map<string, number>();

  nc.subscribe(`${name}.hubs.*`, {
    callback(error, message) {
      if (error) return;
      if (message.subject.endsWith('.gone')) heard.delete(message.string());
      else heard.set(message.string(), performance.now());
    },
  });

  return {
    me,

    announce(news: 'here' | 'gone'): void {
      nc.publish(`${name}.hubs.${news}`, me);
      for (const [hub, at] of heard) if (performance.now() - at > SILENCE) heard.delete(hub);
    },

    /** By rendezvous hashing, so that a hub that comes or goes moves only its own share. */
    isMine({ index }: Partition): boolean {
      const mine = digest(`${index}.${me}`);
      return [...heard.keys()].every((hub) => digest(`${index}.${hub}`) <= mine);
    },
  };
}
