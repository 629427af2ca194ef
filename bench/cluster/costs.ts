import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { Kvm } from '@nats-io/kv';
import { nanos } from '@nats-io/transport-node';
import { createSweeper } from '../../src/hub/storage/nats/expiry.ts';
import { openNatsData } from '../../src/hub/storage/nats/storage.ts';
import { BODY_SIZES } from '../../src/protocol/envelope.ts';
import { DAY, HOUR, SECOND } from '../../src/time/units.ts';
import { connectDevice, linkDevices, type Device, type Link } from '../hub/device.ts';
import { expectTaken, percentile, times } from '../hub/load.ts';
import { startRig, type Cpu, type Rig } from './rig.ts';

const PAIRS = 32;
const ROUNDS = 30;
const OTHER_INBOXES = 15_000;
/** An ordinary message is padded to the smallest body, and so is every busy sheet. */
const [BODY_BYTES] = BODY_SIZES;
/** Until a server has dropped its caches of what it wrote. */
const SETTLING = 16 * SECOND;

export type Costs = Awaited<ReturnType<typeof measureCosts>>;

function report(what: string, cost: Cpu): Cpu {
  console.log(`${what.padEnd(48)} hubs ${cost.hub.toFixed(0)} µs, NATS ${cost.nats.toFixed(0)} µs`);
  return cost;
}

const connect = ({ urls }: Rig, index: number, key?: Device['key']) =>
  connectDevice(urls[index % 2]!, { key, headers: { 'x-forwarded-for': `198.18.0.${index}` } });

const inRounds = (rig: Rig, links: Link[], work: (link: Link, round: number, index: number) => Promise<unknown>) =>
  rig.cpuForEach(links.length * ROUNDS, () =>
    Promise.all(
      links.map(async (link, index) => {
        for (let round = 0; round < ROUNDS; round++) await work(link, round, index);
      }),
    ),
  );

const sheetOn = (link: Link) => ({ envelope: link.envelope(BODY_BYTES), expires: Date.now() + 7 * DAY });

const renew = (link: Link, round: number) =>
  link.sender.publish(link.from, { peer: link.to.did, revision: round + 2, sheet: sheetOn(link) });

/** One at a time on each link, as between people, so that no two share a write. Resolves to how long it took. */
async function deliver(link: Link): Promise<number> {
  const send = link.prepare(link.envelope(BODY_BYTES));
  const start = performance.now();
  await Promise.all([once(link.recipient.events, 'mail'), send().then(expectTaken)]);
  let took = NaN;
  await link.recipient.collect(() => (took = performance.now() - start));
  if (Number.isNaN(took)) throw new Error('a message did not arrive');
  return took;
}

/** This process stands in for a hub, with a clock that is an hour ahead and its own note of how far it has swept. */
async function sweepCost(rig: Rig, messages: number): Promise<Cpu> {
  const now = () => Date.now() + HOUR;
  const { layout, cells, blobs } = await openNatsData(rig.settings, now);
  const sweep = createSweeper({
    layout: { ...layout, swept: await new Kvm(layout.js).create('bench') },
    cells,
    blobs,
    onWaiting: () => undefined,
    now,
  });

  const [before, cpuBefore] = [await rig.stored(), process.cpuUsage()];
  const { nats } = await rig.cpuForEach(messages, () => Promise.all(layout.partitions.map(sweep)));
  const { user, system } = process.cpuUsage(cpuBefore);
  if (before.cells - (await rig.stored()).cells < messages * 0.9) throw new Error('the sweep left too much');
  await layout.nc.close();
  return { nats, hub: (user + system) / messages };
}

/** Leaves a message in each of many inboxes, and resolves to what a server's memory grew by for each cell. */
async function memoryPerCell(rig: Rig): Promise<number> {
  const { layout, queues } = await openNatsData(rig.settings, Date.now);
  // A server keeps the ids of a minute's writes, which do not grow with what is stored.
  for (const { queues: own } of layout.partitions)
    await layout.jsm.streams.update(own.stream, { duplicate_window: nanos(SECOND) });
  const settled = () => sleep(SETTLING).then(async () => ({ heap: await rig.liveHeap(), ...(await rig.stored()) }));
  const before = await settled();
  const entry = { tag: 'tag', id: 'id', value: 'x'.repeat(100), expiresAt: Date.now() + DAY };
  for (let from = 0; from < OTHER_INBOXES; from += 250) {
    await Promise.all(times(250, (index) => queues.append(`filler.${from + index}`, entry)));
  }
  // The hubs look at each new inbox once, which must not count towards what is measured next.
  for (const { index, queues: own } of layout.partitions) {
    const { last_seq: last } = (await layout.jsm.streams.info(own.stream)).state;
    const sweptTo = async () => (await layout.swept.get(String(index)))?.json<{ queues: number }>().queues ?? 0;
    while ((await sweptTo()) < last) await sleep(SECOND);
  }
  const after = await settled();
  await layout.nc.close();
  return (after.heap - before.heap) / (after.cells - before.cells);
}

export async function measureCosts() {
  const rig = await startRig();
  const links = await Promise.all(
    times(PAIRS, async (index) => linkDevices(await connect(rig, 2 * index), await connect(rig, 2 * index + 1))),
  );
  const renewal = report('renewing a busy sheet', await inRounds(rig, links, renew));
  for (const link of links)
    await link.recipient.publish(link.to, { peer: link.from.did, revision: 2, sheet: sheetOn(link) });
  const bytesPerLink = (await rig.stored()).bytes / (2 * PAIRS);

  async function visit(link: Link, _round: number, index: number): Promise<void> {
    const device = await connect(rig, index, link.sender.key);
    await device.collect(() => undefined);
    device.socket.close();
  }
  const visiting = report('a visit: connect, look for mail, leave', await inRounds(rig, links, visit));

  await inRounds(rig, links, deliver);
  const message = report('a message, from hub to hub and acknowledged', await inRounds(rig, links, deliver));
  const sweeping = report('deleting its trace later', await sweepCost(rig, 2 * PAIRS * ROUNDS));
  const delays: number[] = [];
  for (let count = 0; count < 200; count++) delays.push(await deliver(links[count % PAIRS]!));
  const [p50, p99] = [0.5, 0.99].map((share) => percentile(delays, share).toFixed(1));
  console.log(`from send to delivery, one at a time: p50 ${p50} ms, p99 ${p99} ms`);

  const beforeMail = await rig.stored();
  await Promise.all(links.map((link) => link.prepare(link.envelope(BODY_BYTES))()));
  const bytesPerMessage = ((await rig.stored()).bytes - beforeMail.bytes) / PAIRS;
  await Promise.all(links.map((link) => link.recipient.collect(() => undefined)));

  const ping = ({ sender, recipient }: Link) => [sender.request('ping', {}), recipient.request('ping', {})];
  const pinging = setInterval(() => void Promise.all(links.flatMap(ping)), 25 * SECOND);
  const heapPerCell = await memoryPerCell(rig);
  clearInterval(pinging);
  report(`a message, with ${OTHER_INBOXES} other inboxes waiting`, await inRounds(rig, links, deliver));
  console.log(`one side of a link, with its sheet: ${bytesPerLink.toFixed(0)} bytes`);
  console.log(`a waiting message: ${bytesPerMessage.toFixed(0)} bytes`);
  console.log(`a cell: ${heapPerCell.toFixed(0)} bytes of a server's live heap`);
  return { renewal, visiting, message, sweeping, bytesPerLink, bytesPerMessage, heapPerCell };
}
