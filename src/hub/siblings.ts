import type { Signals } from './storage/storage.ts';

/** Whether an origin is this hub's, or that of another on the same storage, whose addresses are here too. */
export type IsHome = (hubUrl: string) => Promise<boolean>;

export function findSiblings(url: string, signals: Signals): IsHome {
  signals.watch(`hub.${url}`, () => undefined);
  return async (hubUrl) => hubUrl === url || signals.isWatched(`hub.${hubUrl}`);
}
