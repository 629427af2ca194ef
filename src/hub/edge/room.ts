import { LRUCache } from 'lru-cache';
import { MAX_REQUEST_BYTES } from '../../protocol/envelope.ts';
import { SECOND } from '../../time/units.ts';
import type { Amount } from '../storage/storage.ts';
import type { Meter } from './meter.ts';
import { MEGABYTE, type Limits } from './settings.ts';

/** Of the room that a measurement finds, a hub fills this share before it measures again. Other hubs fill it too. */
const SHARE = 1 / 4;
/** Measuring all that a device has is slow when it is full, so a refusal stands for this long. */
const FULL_FOR = 5 * SECOND;
/** What goes with a message's body. */
const WRAPPING = 400;
const NONE: Amount = { count: 0, bytes: 0 };

export const plus = (a: Amount, b: Amount, sign = 1): Amount => ({
  count: a.count + sign * b.count,
  bytes: a.bytes + sign * b.bytes,
});
const fits = (amount: Amount, most: Amount): boolean => amount.count <= most.count && amount.bytes <= most.bytes;

/** As in the names of the limits. */
type Per = 'Link' | 'ShopCaller' | 'Device';

interface Account {
  /** All that this hub has ever let in, and that part of it whose write has ended. */
  granted: Amount;
  written: Amount;
  /** With `granted`, an upper bound of what waits. */
  base: Amount;
  /** The bound up to which no new measurement is needed. */
  trusted: Amount;
  fullUntil: number;
}

const neededBy = ({ base, granted }: Account, amount: Amount): Amount => plus(plus(base, granted), amount);

export interface Arrival {
  device: string;
  address: string;
  bodyBytes: number;
  /** It may take a little more room, so that a full queue cannot hide a revocation. */
  endsLink: boolean;
  /** The device is a shop, and `address` stands for a caller and not for a link. */
  isToShop?: boolean;
}

/** What waits for one link, or without `address` for the whole device. */
type Measure = (device: string, address?: string) => Promise<Amount>;

export interface RoomDependencies {
  limits: Limits;
  meter: Meter;
  now: () => number;
}

/** Returns the function that runs `write` if the link and the device have room, and else resolves to "full". */
export function createRoom(measure: Measure, { limits, meter, now }: RoomDependencies) {
  const accounts = new LRUCache<string, Account>({ maxSize: 50_000, sizeCalculation: () => 1 });
  const mostPer = (per: Per): Amount => ({
    count: limits[`messagesPer${per}`],
    bytes: limits[`messageMegabytesPer${per}`] * MEGABYTE,
  });
  const usual = { Link: mostPer('Link'), ShopCaller: mostPer('ShopCaller'), Device: mostPer('Device') };
  const forEndings = {
    ...usual,
    Link: plus(usual.Link, { count: 1, bytes: MAX_REQUEST_BYTES }),
    Device: plus(usual.Device, usual.Device, 0.1),
  };

  function accountOf(key: string): Account {
    let account = accounts.get(key);
    if (!account)
      accounts.set(key, (account = { granted: NONE, written: NONE, base: NONE, trusted: NONE, fullUntil: 0 }));
    return account;
  }

  function isRefused(needed: Amount, most: Amount, per: Per): boolean {
    if (fits(needed, most)) return false;
    meter.refused(`${needed.count > most.count ? 'messages' : 'messageMegabytes'}Per${per}`);
    return true;
  }

  /** Resolves to the account that now counts `amount`, or to undefined if there is no room. */
  async function grant(amount: Amount, most: Amount, per: Per, device: string, address?: string) {
    const account = accountOf(address ? device + address : device);
    const needed = (): Amount => neededBy(account, amount);
    if (!fits(needed(), account.trusted) && now() >= account.fullUntil) {
      const { written } = account;
      const waiting = await measure(device, address);
      account.base = plus(waiting, written, -1);
      account.trusted = plus(waiting, plus(usual[per], waiting, -1), SHARE);
      if (!address && !fits(needed(), most)) account.fullUntil = now() + FULL_FOR;
    }
    if (isRefused(needed(), most, per)) return undefined;
    account.granted = plus(account.granted, amount);
    return account;
  }

  return async <T>(arrival: Arrival, write: () => Promise<T>): Promise<T | 'full'> => {
    const { device, address, bodyBytes, endsLink, isToShop } = arrival;
    const amount = { count: 1, bytes: bodyBytes + WRAPPING };
    let link: Account | undefined;
    let whole: Account | undefined;
    const most = endsLink ? forEndings : usual;
    const per = isToShop ? 'ShopCaller' : 'Link';
    // First, since a sender that is new would otherwise have its link measured only to be refused.
    const account = accountOf(device);
    if (now() < account.fullUntil && isRefused(neededBy(account, amount), most.Device, 'Device')) return 'full';
    try {
      link = await grant(amount, most[per], per, device, address);
      whole = link && (await grant(amount, most.Device, 'Device', device));
      return whole ? await write() : 'full';
    } finally {
      if (link) link.written = plus(link.written, amount);
      if (whole) whole.written = plus(whole.written, amount);
    }
  };
}
