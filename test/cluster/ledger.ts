import { setTimeout as sleep } from 'node:timers/promises';
import { connectDevice, linkDevices, type Device } from '../../bench/hub/device.ts';
import type { Envelope } from '../../src/protocol/envelope.ts';
import { isWorthRetrying } from '../../src/protocol/relay.ts';

const PAIRS = 12;
/** Half of the recipients collect nothing until this many wait, which is under the limit of one link. */
const MOST_WAITING = 900;

export const NOTHING_WRONG = { lost: 0, twice: 0, outOfOrder: 0 };

export type Ledger = Awaited<ReturnType<typeof startLedger>>;

/**
 * A load that writes down what the hubs acknowledged and what they handed out. Like a phone, a sender repeats a message
 * until it is taken, on whichever hub answers. Unlike a phone, a recipient forgives no repeat.
 */
export async function startLedger(hubUrls: string[]) {
  const counts = { acknowledged: 0, failures: 0, twice: 0, outOfOrder: 0 };
  let isSending = true;
  let turn = 0;
  const nextUrl = () => hubUrls[turn++ % hubUrls.length] ?? '';

  function persistent(first: Device) {
    let device: Device | undefined = first;
    return {
      async attempt<T>(work: (device: Device) => Promise<T>): Promise<T> {
        for (const deadline = Date.now() + 120_000; ; await sleep(200)) {
          try {
            return await work((device ??= await connectDevice(nextUrl(), { key: first.key })));
          } catch (error) {
            if (Date.now() > deadline) throw error;
            counts.failures++;
            device?.socket.terminate();
            device = undefined;
          }
        }
      },
      close: () => device?.socket.terminate(),
    };
  }

  async function openPair(isAwake: boolean) {
    const link = await linkDevices(await connectDevice(nextUrl()), await connectDevice(nextUrl()));
    const [sender, recipient] = [persistent(link.sender), persistent(link.recipient)];
    const acknowledged: Envelope[] = [];
    const received = new Map<string, { position: number; isConfirmed?: boolean }>();

    const send = (envelope: Envelope) =>
      sender.attempt(async (device) => {
        const reply = await device.request('send', { url: link.url, request: { kind: 'parley.envelope', envelope } });
        if (isWorthRetrying(reply)) throw new Error(JSON.stringify(reply));
        return reply;
      });

    /** Mail may come again until the hub confirms its acknowledgement, but only from the same place in the inbox. */
    const collect = () =>
      recipient.attempt(async (device) => {
        for (let mail; (mail = (await device.request('fetch', {})).mail).length > 0;) {
          const seen = mail.map(({ position, item }) => {
            const id = item.type === 'envelope' ? item.envelope.id : item.id;
            const earlier = received.get(id);
            if (earlier && (earlier.isConfirmed || earlier.position !== position)) counts.twice++;
            return received.set(id, { position }).get(id)!;
          });
          await device.request('ack', { positions: mail.map(({ position }) => position) });
          for (const entry of seen) entry.isConfirmed = true;
        }
      });

    async function keepSending(): Promise<void> {
      // oxlint-disable-next-line no-unmodified-loop-condition -- `finish` changes it.
      while (isSending) {
        const envelope = link.envelope(1024);
        const reply = await send(envelope);
        if (reply.kind !== 'parley.taken') throw new Error(`refused: ${JSON.stringify(reply)}`);
        acknowledged.push(envelope);
        counts.acknowledged++;
        // As if an answer had been lost some time ago.
        if (acknowledged.length % 10 === 0) await send(acknowledged.at(-9)!);
        if (!isAwake && acknowledged.length % MOST_WAITING === 0) await collect();
        await sleep(isAwake ? 40 : 80);
      }
    }

    async function keepCollecting(): Promise<void> {
      // oxlint-disable-next-line no-unmodified-loop-condition -- `finish` changes it.
      while (isAwake && isSending) await collect().then(() => sleep(100));
    }

    const running = Promise.all([keepSending(), keepCollecting()]);
    running.catch(() => undefined);

    return {
      count: () => acknowledged.length,
      async finish(): Promise<number> {
        await running;
        await collect();
        for (const end of [sender, recipient]) end.close();
        const arrived = acknowledged.map(({ id }) => id).filter((id) => received.has(id));
        if (arrived.join() !== [...received.keys()].join()) counts.outOfOrder++;
        return acknowledged.length - arrived.length;
      },
    };
  }

  const pairs: Awaited<ReturnType<typeof openPair>>[] = [];
  for (let index = 0; index < PAIRS; index++) pairs.push(await openPair(index % 4 < 2));

  return {
    counts,

    /** Resolves once every sender has had this many more messages taken. */
    async progress(more = 15): Promise<void> {
      const goals = pairs.map((pair) => pair.count() + more);
      for (
        const deadline = Date.now() + 100_000;
        pairs.some((pair, index) => pair.count() < goals[index]!);
        await sleep(50)
      ) {
        if (Date.now() > deadline) throw new Error(`the load is stuck: ${JSON.stringify(counts)}`);
      }
    },

    async finish() {
      isSending = false;
      const lost = (await Promise.all(pairs.map((pair) => pair.finish()))).reduce((sum, each) => sum + each);
      console.log(`${counts.acknowledged} messages acknowledged, ${counts.failures} requests failed and were repeated`);
      return { lost, twice: counts.twice, outOfOrder: counts.outOfOrder };
    },
  };
}
