import type { Socket } from 'node:net';
import { SECOND } from '../../time/units.ts';

/** Time enough for a device to sign in, or for an ordinary request. */
const GRACE = 5 * SECOND;

/** All the open connections. When there is no place left, the oldest with no device signed in gives up its own. */
export function createCrowd(most: number, now: () => number) {
  const open = new Set<Socket>();
  /** With the time when each came, oldest first. */
  const strangers = new Map<Socket, number>();

  function leave(socket: Socket): void {
    open.delete(socket);
    strangers.delete(socket);
  }

  return {
    enter(socket: Socket): boolean {
      if (open.size >= most) {
        const [oldest] = strangers;
        if (!oldest || now() - oldest[1] < GRACE) return false;
        leave(oldest[0].destroy());
      }
      open.add(socket);
      strangers.set(socket, now());
      socket.once('close', () => leave(socket));
      return true;
    },

    keep: (socket: Socket): void => void strangers.delete(socket),
  };
}
