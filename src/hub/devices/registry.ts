import { randomBytes } from 'node:crypto';
import { toBase32 } from '../../protocol/bytes.ts';
import { HubRefusal, type Params, type Pass } from '../../protocol/device-api.ts';
import { HOUR } from '../../time/units.ts';
import { ABANDONED_AFTER, LIMITS, RENEW_AFTER } from '../limits.ts';
import { inviteRefusal, provesInvite, type AddressRecord, type Addresses } from '../relay/addresses.ts';
import { isSameSecret } from '../same-secret.ts';
import { storeOnce, update, type Amount, type Records } from '../storage/storage.ts';
import { verify } from '../verify.ts';
import type { Retirement } from './retirement.ts';
import { createSuccession } from './succession.ts';

export interface DeviceRecord {
  /** The highest revision among the addresses that it has published. */
  revision: number;
  /** When it registered, or was last asked to publish everything again. */
  since: number;
  /** The addresses that it has published since then. */
  holds: Amount;
  /** For a restored device, the first of those that it descends from. */
  lineage?: string;
}

/** What is asked of a device that the hub does not know. */
export interface Entrance {
  needsPass: boolean;
  /** Throws if its caller has tried too often. */
  countAttempt(): void;
}

/** Made on the first start, and the same from then on. */
export const storedJoinCode = (records: Records): Promise<string> =>
  storeOnce(records, 'join-code', toBase32(randomBytes(10)));

const folded = (code: string): string => code.trim().toLowerCase();

interface Dependencies {
  records: Records;
  addresses: Addresses;
  retirement: Retirement;
  joinCode: string;
  now: () => number;
}

export type Registry = ReturnType<typeof createRegistry>;

export function createRegistry({ records, addresses, retirement, joinCode, now }: Dependencies) {
  const keyOf = (device: string): string => `device.${device}`;
  const succession = createSuccession(records, retirement, now);

  async function admits(device: string, pass: Pass): Promise<boolean> {
    if ('joinCode' in pass) return isSameSecret(folded(pass.joinCode), folded(joinCode));
    const time = now();
    const hasRoom = (record: AddressRecord): boolean =>
      !inviteRefusal(record, time) &&
      (record.registrations ?? 0) < LIMITS.registrationsPerInvite &&
      provesInvite(record, { use: 'register', key: device }, pass.proof);
    const before = await addresses.change(pass.address, (record) =>
      hasRoom(record) ? { ...record, registrations: (record.registrations ?? 0) + 1 } : undefined,
    );
    return !!before && hasRoom(before);
  }

  /** Resolves to the record as it was before. */
  const change = (device: string, changed: (known: DeviceRecord) => DeviceRecord | undefined) =>
    update<DeviceRecord>(records, keyOf(device), (known) => {
      const value = known && changed(known);
      return value && { value, expiresAt: value.since + ABANDONED_AFTER };
    });

  /** At revision 0, the device takes it that the hub has nothing of it, and publishes everything. */
  async function startAfresh(device: string, lineage: string | undefined): Promise<DeviceRecord> {
    const value = { revision: 0, since: now(), holds: { count: 0, bytes: 0 }, lineage };
    await update<DeviceRecord>(records, keyOf(device), (known) =>
      known && !isDue(known) ? undefined : { value, expiresAt: value.since + ABANDONED_AFTER },
    );
    return value;
  }

  const isDue = ({ since }: DeviceRecord): boolean => now() >= since + RENEW_AFTER;
  const get = async (device: string) => (await records.get<DeviceRecord>(keyOf(device)))?.value;

  return {
    get,
    change,
    isDue,

    /** False if it is not registered. Throws if it is retired. */
    async recognises(device: string): Promise<boolean> {
      const [known] = await Promise.all([get(device), retirement.ensureCurrent(device)]);
      return !!known;
    },

    /** Not at once, so that a device that missed the answer can come back and finish erasing. */
    forget: (device: string) =>
      update<DeviceRecord>(records, keyOf(device), (known) => known && { value: known, expiresAt: now() + HOUR }),

    /** Registers the device if it is new. */
    async admit({ device, pass, predecessor }: Params<'hello'>, { needsPass, countAttempt }: Entrance) {
      await retirement.ensureCurrent(device);
      const known = await get(device);
      if (known) return isDue(known) ? startAfresh(device, known.lineage) : known;
      countAttempt();
      const former =
        predecessor && verify('successor', device, predecessor.sig, predecessor.device) && predecessor.device;
      const formerRecord = former ? await get(former) : undefined;
      const lineage = formerRecord?.lineage ?? (former || undefined);
      const isHeir = formerRecord && lineage && (await succession.hasRoom(lineage, device));
      if (needsPass && !isHeir && !(pass && (await admits(device, pass)))) {
        throw new HubRefusal('join-code-needed', 'This hub needs its join code, or an invite from someone on it.');
      }
      if (former) await retirement.retire(former);
      if (lineage) await succession.pass(lineage, device, predecessor?.since);
      return startAfresh(device, lineage);
    },
  };
}
