import { MAX_ENVELOPE_AGE } from '../../protocol/envelope.ts';
import { DAY } from '../../time/units.ts';
import { createRoom, plus, type Arrival, type RoomDependencies } from '../edge/room.ts';
import { entriesOf, type Amount, type Queues } from '../storage/storage.ts';

const WEEK = 7 * DAY;
const PAGE = 500;

/** Holds what waits for other hubs to the limits. It lies in a queue for each address, so a device's are listed. */
export function createOutgoingRoom(queues: Queues, prefix: string, dependencies: RoomDependencies) {
  const { now } = dependencies;
  const listOf = (device: string): string => `senders.${device}`;

  async function sendersOf(device: string): Promise<Set<string>> {
    const addresses = new Set<string>();
    for await (const { value } of entriesOf<string>(queues, listOf(device), PAGE)) addresses.add(value);
    return addresses;
  }

  async function measure(device: string, only?: string): Promise<Amount> {
    let sum = { count: 0, bytes: 0 };
    for (const address of only ? [only] : await sendersOf(device))
      sum = plus(sum, await queues.measure(prefix + address));
    return sum;
  }

  const ifRoom = createRoom(measure, dependencies);

  return <T>(arrival: Arrival, write: () => Promise<T>) =>
    ifRoom(arrival, async () => {
      const { device, address } = arrival;
      // Once a week for each address, and for as long as that week's last parcel can wait.
      const id = `${address}.${Math.floor(now() / WEEK)}`;
      await queues.append(listOf(device), {
        tag: address,
        id,
        value: address,
        expiresAt: now() + WEEK + MAX_ENVELOPE_AGE,
      });
      return write();
    });
}
