import type { Shelf } from '../../files/shelf.ts';
import type { HttpClient } from '../../outbound/http-client.ts';
import type { Addresses } from '../../relay/addresses.ts';
import type { Cards } from '../cards/look-up.ts';
import type { Tasks } from '../tasks/store.ts';
import type { Task } from '../tasks/task.ts';
import type { TellDevice } from './tell-device.ts';

/** The parts of the hub that plain links work with. */
export interface PlainContext {
  url: string;
  addresses: Addresses;
  tasks: Tasks;
  cards: Cards;
  shelf: Shelf;
  http: HttpClient;
  tell: TellDevice;
  now: () => number;
}

/** A task for a message that has not been looked at yet. */
export type Draft = Pick<Task, 'address' | 'id' | 'contextId' | 'hooks'>;
