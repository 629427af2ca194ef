import { setTimeout as sleep } from 'node:timers/promises';
import type { Mail } from '../../src/protocol/device-api.ts';
import type { HubProcess } from '../../test/support/processes.ts';
import { keepCollecting, type Link } from './device.ts';
import { connectPair, expectTaken, percentile, times } from './load.ts';

export const PER_SECOND = 1000;
const HEARTBEAT = 25_000;

/** Devices in linked pairs, which stay connected, ping and collect their mail as agents do. */
export async function gatherCrowd(hub: HubProcess, devices: number) {
  const links: Link[] = [];
  const sentAt = new Map<string, number>();
  const heartbeats = new Set<NodeJS.Timeout>();
  let delays: number[] = [];

  const everyone = () => links.flatMap(({ sender, recipient }) => [sender, recipient]);

  function noteArrival(mail: Mail): void {
    const id = mail.type === 'envelope' ? mail.envelope.id : '';
    delays.push(performance.now() - (sentAt.get(id) ?? NaN));
    if (!sentAt.delete(id)) throw new Error('a message came twice, or was never sent');
  }

  function keepAlive(link: Link): void {
    for (const device of [link.sender, link.recipient]) {
      keepCollecting(device, noteArrival);
      const beat = () => void device.request('ping', {}).then(() => device.events.emit('mail'));
      heartbeats.add(
        setTimeout(() => (beat(), heartbeats.add(setInterval(beat, HEARTBEAT))), Math.random() * HEARTBEAT),
      );
    }
  }

  let next = 0;
  await Promise.all(
    times(50, async () => {
      while (next < devices / 2) {
        const link = await connectPair(hub, next++);
        links.push(link);
        keepAlive(link);
      }
    }),
  );

  return {
    connected: () => everyone().filter(({ socket }) => socket.readyState === socket.OPEN).length,

    /** Sends on a fixed timetable, and counts each delay from the timetable, so that a stall hides nothing. */
    async delaysOver(seconds: number, bytes: number): Promise<number[]> {
      const messages = times(seconds * PER_SECOND, () => {
        const link = links[Math.floor(Math.random() * links.length)]!;
        const envelope = link.envelope(bytes);
        return { id: envelope.id, send: link.prepare(envelope) };
      });
      // The pings that fell due during the signing.
      await sleep(500);
      delays = [];
      const start = performance.now();
      const answers: Promise<void>[] = [];
      for (const [index, { id, send }] of messages.entries()) {
        const due = start + (index * 1000) / PER_SECOND;
        while (performance.now() < due) await sleep(1);
        sentAt.set(id, due);
        answers.push(send().then(expectTaken));
      }
      await Promise.all(answers);
      for (let waited = 0; sentAt.size > 0; waited += 10) {
        if (waited > 10_000) throw new Error(`${sentAt.size} messages were not delivered`);
        await sleep(10);
      }
      return delays;
    },

    /** What is still under way is dropped, so that it cannot fail when the hub stops. */
    stop(): void {
      heartbeats.forEach((timer) => clearTimeout(timer));
      for (const { socket } of everyone()) socket.removeAllListeners('message').removeAllListeners('close');
    },
  };
}

export const describeDelays = (delays: number[]): string =>
  [0.5, 0.99, 0.999].map((share) => `p${share * 100} ${percentile(delays, share).toFixed(1)} ms`).join(', ');
