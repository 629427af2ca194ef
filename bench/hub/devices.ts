import { readFileSync } from 'node:fs';
import { describeDelays, gatherCrowd, PER_SECOND } from './crowd.ts';
import { cpuTimeOf, percentile, startMeasuredHub, type Verdict } from './load.ts';
import { storeMessages } from './stored.ts';

const DEVICES = 10_000;
const SECONDS = 20;

const peakMegabytes = (pid: number): number =>
  Math.round((Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]) * 1024) / 1e6);

export async function measure(bytes: number, stored: number): Promise<Verdict[]> {
  const hub = await startMeasuredHub(await storeMessages(stored, bytes));
  try {
    const crowd = await gatherCrowd(hub, DEVICES);
    await crowd.delaysOver(2, bytes);
    const cpuBefore = cpuTimeOf(hub.pid);
    const delays = await crowd.delaysOver(SECONDS, bytes);
    const cpu = Math.round((cpuTimeOf(hub.pid) - cpuBefore) / delays.length);
    const [connected, peak, p99] = [crowd.connected(), peakMegabytes(hub.pid), percentile(delays, 0.99)];
    crowd.stop();
    console.log(`${delays.length} messages at ${PER_SECOND} a second, with ${stored} others stored`);
    console.log(`send to delivery: ${describeDelays(delays)}; ${cpu} µs of CPU each, pings included`);
    return [
      [`${connected} devices connected, at a peak of ${peak} MB (under 500)`, connected === DEVICES && peak < 500],
      [`p99 of ${p99.toFixed(1)} ms (under 50)`, p99 < 50],
    ];
  } finally {
    await hub.stop();
  }
}
