import type { Logger } from 'pino';
import type { HubConfigInput } from './config.ts';
import type { OpenIndex } from './search/index/search-index.ts';
import type { Storage } from './storage/storage.ts';

export interface HubOptions {
  storage: Storage;
  host: string;
  port: number;
  /** The origin that others reach it at. */
  url?: string;
  appFolder?: string;
  allowedHosts: string[];
  config?: HubConfigInput;
  joinCode?: string;
  openRegistration?: boolean;
  /** How a push service can reach the operator: a mailto: or https: address. */
  pushSubject?: string;
  /** Where the search index runs; by default in this process, keeping nothing on disk. */
  openIndex?: OpenIndex;
  now: () => number;
  log: Logger;
}
