import { HubRefusal } from '../../protocol/device-api.ts';
import type { Meter } from './meter.ts';

const BUSY = {
  connections: 'The hub has too many connections.',
  connectionsPerCaller: 'Too many connections are open from this address.',
  connectionsPerDevice: 'This device has too many connections open.',
  requestsPerCallerPerMinute: 'Too many requests have come from this address.',
  requestsPerDevicePerMinute: 'This device has made too many requests.',
  bodyMegabytes: 'The hub is receiving too much at once.',
  bodyMegabytesPerCaller: 'Too much is being sent from this address at once.',
  requestsInFlight: 'This connection has too many requests under way.',
  fetchesPerDevicePerMinute: 'This device has asked for too many calendars and cards.',
  registrationsPerCallerPerHour: 'Too many devices have tried to register from this address.',
};

/** The refusal at a limit that waiting will lift. */
export function busy(meter: Meter, limit: keyof typeof BUSY): HubRefusal {
  meter.refused(limit);
  return new HubRefusal('hub-busy', `${BUSY[limit]} Try again in a minute.`);
}
