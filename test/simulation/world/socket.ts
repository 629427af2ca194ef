import { EventEmitter } from 'node:events';
import type { Socket } from '../../../src/agent/ports.ts';
import { listening } from '../platform/server.ts';
import type { Surroundings } from './surroundings.ts';

export interface Line {
  /** The phone's end. */
  socket: Socket;
  cut(): void;
}

const [OPEN, CLOSED] = [1, 3];

/** A WebSocket keeps its frames in order, and loses some only by losing all that follow. */
export function openLine(surroundings: Surroundings, owner: string, url: string, hasSignal: boolean): Line {
  const { chance, clock, faults, wire } = surroundings;
  const phoneEnd = new EventEmitter();
  const server = hasSignal ? listening.get(new URL(url).hostname) : undefined;
  const watch = wire.watchSocket(owner);
  let state: 'carrying' | 'silent' | 'cut' = 'carrying';

  function direction() {
    let lastArrival = 0;
    return (arrive: () => void): void => {
      if (state !== 'carrying') return;
      if (faults.strikes('socket cut', owner)) return cut();
      if (faults.strikes('socket goes silent', owner)) return void (state = 'silent');
      const delay = faults.strikes('frame delayed', owner) ? chance.between(100, 4000) : chance.between(2, 30);
      lastArrival = Math.max(lastArrival, clock.now() + delay);
      clock.after(lastArrival - clock.now(), arrive);
    };
  }
  const [up, down] = [direction(), direction()];

  /** Each end learns of it in its own time, and until then takes the frames that were on their way. */
  function cut(): void {
    if (state === 'cut') return;
    state = 'cut';
    clock.after(chance.between(1, 40), () => {
      phoneEnd.emit('close');
      phoneEnd.removeAllListeners();
    });
    clock.after(chance.between(1, 40), closeHubEnd);
  }

  function closeHubEnd(): void {
    if (hubEnd.readyState === CLOSED) return;
    hubEnd.readyState = CLOSED;
    hubEnd.emit('close');
    cut();
  }

  const hubEnd = Object.assign(new EventEmitter(), {
    OPEN,
    readyState: OPEN,
    send(data: string): void {
      if (hubEnd.readyState === OPEN) watch.fromHub(data);
      down(() => phoneEnd.emit('message', { data }));
    },
    close: closeHubEnd,
    terminate: closeHubEnd,
  });

  if (server) server.emit('upgrade', { socket: { remoteAddress: '203.0.113.1' }, headers: {} }, hubEnd);
  else cut();

  return {
    cut,
    socket: {
      send(text) {
        if (state === 'cut') return;
        watch.fromPhone(text);
        up(() => hubEnd.readyState === OPEN && hubEnd.emit('message', text));
      },
      close: cut,
      addEventListener: (type: string, listener: (event: { data: unknown }) => void) =>
        void phoneEnd.on(type, listener),
    },
  };
}
