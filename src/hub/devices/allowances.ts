import type { WebSocket } from 'ws';
import { HOUR, MINUTE } from '../../time/units.ts';
import { createCallerRate, createPlaces, createRate } from '../edge/counting.ts';
import type { Meter } from '../edge/meter.ts';
import { busy } from '../edge/busy.ts';
import type { Limits } from '../edge/settings.ts';

export type Allowances = ReturnType<typeof createAllowances>;

/** Each function counts one use, or throws the refusal. */
export function createAllowances(limits: Limits, meter: Meter, now: () => number) {
  const places = createPlaces(limits.connectionsPerDevice);

  function counting(limit: keyof Limits & Parameters<typeof busy>[1], period: number, create = createRate) {
    const isAllowed = create(limits[limit], period, now);
    return (key: string): void => {
      if (!isAllowed(key)) throw busy(meter, limit);
    };
  }

  return {
    request: counting('requestsPerDevicePerMinute', MINUTE),
    fetch: counting('fetchesPerDevicePerMinute', MINUTE),
    /** By caller. */
    registration: counting('registrationsPerCallerPerHour', HOUR, createCallerRate),
    connection(device: string, socket: WebSocket): void {
      if (!places.take(device, socket)) throw busy(meter, 'connectionsPerDevice');
    },
  };
}
