import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Limits } from './settings.ts';

export type LimitName = keyof Limits | 'requestsInFlight' | 'unsentMegabytes';

/** What the hub tells of its work. No call takes an address, a key or a caller. */
export interface Meter {
  refused(limit: LimitName): void;
  httpRequest(request: IncomingMessage, response: ServerResponse): void;
  /** Returns the function to call with "ok" or the refusal's code. */
  deviceRequest(operation: string): (outcome: string) => void;
  opened(what: 'connection' | 'device', holder: { once(event: 'close', listener: () => void): unknown }): void;
  queued(where: 'inbox' | 'forward'): void;
}

const nothing = (): void => undefined;

export const NO_METER: Meter = {
  refused: nothing,
  httpRequest: nothing,
  deviceRequest: () => nothing,
  opened: nothing,
  queued: nothing,
};
