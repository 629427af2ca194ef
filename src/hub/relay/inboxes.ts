import { addressOf } from '../../protocol/address.ts';
import { MAIL_BATCH, type Mail } from '../../protocol/device-api.ts';
import { MAX_ENVELOPE_AGE, MAX_REQUEST_BYTES, wakesPhone, type Envelope } from '../../protocol/envelope.ts';
import { refused, type RelayReply } from '../../protocol/relay.ts';
import { shareOf } from '../edge/callers.ts';
import { createRoom, type Arrival, type RoomDependencies } from '../edge/room.ts';
import { entriesOf, type Storage } from '../storage/storage.ts';

export const INBOX_PREFIX = 'inbox.';

const wakes = (mail: Mail): mail is Exclude<Mail, { type: 'bounce' | 'moved' }> =>
  mail.type === 'envelope'
    ? wakesPhone(mail.envelope.type)
    : mail.type === 'guest' || (mail.type === 'plain' && mail.wakes);

const isTombstone = (mail: Mail): boolean => mail.type === 'envelope' && mail.envelope.type === 'tombstone';

const sizeOf = (mail: Mail): number =>
  mail.type === 'envelope' ? mail.envelope.encrypted_body.length : mail.type === 'plain' ? mail.body.length : 0;

export type Inboxes = ReturnType<typeof createInboxes>;

export function createInboxes({ queues, signals, duties }: Storage, dependencies: RoomDependencies) {
  const { meter, now } = dependencies;
  const queueOf = (device: string): string => INBOX_PREFIX + device;
  const ifRoom = createRoom((device, address) => queues.measure(queueOf(device), address), dependencies);

  const everything = (device: string, after = 0) => entriesOf<Mail>(queues, queueOf(device), MAIL_BATCH, after);

  async function enqueue(arrival: Arrival, id: string, mail: Mail): Promise<RelayReply> {
    const queue = queueOf(arrival.device);
    const entry = { tag: arrival.address, id, value: mail, expiresAt: now() + MAX_ENVELOPE_AGE };
    const outcome = await ifRoom(arrival, () => queues.append(queue, entry));
    if (outcome === 'full') return refused('full');
    if (outcome === 'added') meter.queued('inbox');
    // For a duplicate too, since the hub that took the first may have died before it told anyone.
    signals.send(queue);
    if (wakes(mail)) void duties.call(queue);
    return outcome === 'duplicate' ? { kind: 'parley.taken', duplicate: true } : { kind: 'parley.taken' };
  }

  const inboxes = {
    add(device: string, address: string, mail: Mail, endsLink = isTombstone(mail)): Promise<RelayReply> {
      const id = `${address}.${mail.type === 'envelope' ? mail.envelope.id : `${mail.type}.${mail.id}`}`;
      return enqueue({ device, address, bodyBytes: sizeOf(mail), endsLink }, id, mail);
    },

    /** Keys cost nothing, so a stranger's message counts against the caller that brought it, and not its sender. */
    addForShop(device: string, envelope: Envelope, caller: string): Promise<RelayReply> {
      const mail = { type: 'envelope', envelope, receivedAt: now() } as const;
      const address = shareOf(caller, envelope.to);
      const arrival = { device, address, bodyBytes: sizeOf(mail), endsLink: false, isToShop: true };
      return enqueue(arrival, `${addressOf(envelope.from)}.${envelope.id}`, mail);
    },

    async read(device: string) {
      const entries = await queues.read<Mail>(queueOf(device), MAIL_BATCH);
      // A slow line must be able to carry the whole answer before the device gives up on it.
      let room = MAX_REQUEST_BYTES;
      const fitting = entries.filter(({ value }, index) => (room -= sizeOf(value)) >= 0 || index === 0);
      const mail = fitting.map(({ position, value }) => ({ position, item: value }));
      return { mail, more: fitting.length < entries.length || entries.length === MAIL_BATCH };
    },

    /** The mail past a position that is worth waking the phone for. */
    async readWaking(device: string, after: number) {
      const waking: { position: number; receivedAt: number }[] = [];
      for await (const { position, value } of everything(device, after)) {
        if (wakes(value)) waking.push({ position, receivedAt: value.receivedAt });
      }
      return waking;
    },

    isWatched: (device: string) => signals.isWatched(queueOf(device)),

    acknowledge: (device: string, positions: number[]) => queues.remove(queueOf(device), positions),

    purge: (device: string, address: string) => queues.purge(queueOf(device), address),

    /** Passes on what no sender would repeat: a plain link's news, and a tombstone. */
    async handOver(from: string, to: string, address: string): Promise<void> {
      for await (const { value } of everything(from)) {
        const isHere =
          value.type === 'envelope' ? value.envelope.to === address : 'address' in value && value.address === address;
        if (isHere && (value.type === 'plain' || isTombstone(value))) await inboxes.add(to, address, value, true);
      }
      await inboxes.purge(from, address);
    },

    async clear(device: string): Promise<void> {
      const positions: number[] = [];
      for await (const { position } of everything(device)) positions.push(position);
      await inboxes.acknowledge(device, positions);
    },

    ring: (device: string): void => signals.send(queueOf(device)),

    /** Returns the function that stops watching. */
    watch: (device: string, onMail: () => void) => signals.watch(queueOf(device), onMail),
  };
  return inboxes;
}
