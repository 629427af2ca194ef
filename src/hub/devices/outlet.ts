import type { WebSocket } from 'ws';
import type { HubFrame } from '../../protocol/device-api.ts';
import type { Meter } from '../edge/meter.ts';
import { MEGABYTE } from '../edge/settings.ts';
import { LIMITS } from '../limits.ts';

/** Returns the function that sends a frame. A device that asks and does not read is dropped before memory runs out. */
export function createOutlet(meter: Meter): (socket: WebSocket, frame: HubFrame) => void {
  const lagging = new Set<WebSocket>();

  function drop(socket: WebSocket): void {
    meter.refused('unsentMegabytes');
    lagging.delete(socket);
    socket.terminate();
  }

  return (socket, frame) => {
    if (socket.readyState !== socket.OPEN) return;
    socket.send(JSON.stringify(frame));
    if (!(socket.bufferedAmount > MEGABYTE / 4)) return;
    lagging.add(socket);
    let [unsent, worst] = [0, socket];
    for (const other of lagging) {
      if (other.readyState !== other.OPEN || other.bufferedAmount === 0) lagging.delete(other);
      else {
        unsent += other.bufferedAmount;
        if (other.bufferedAmount > worst.bufferedAmount) worst = other;
      }
    }
    const isOver = worst.bufferedAmount > LIMITS.unsentMegabytesPerConnection * MEGABYTE;
    if (isOver || unsent > LIMITS.unsentMegabytes * MEGABYTE) drop(worst);
  };
}
