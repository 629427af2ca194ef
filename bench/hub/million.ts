import type { HubProcess } from '../../test/support/processes.ts';
import { connectPairs, expectStored, percentile, roundFromDevices, startMeasuredHub } from './load.ts';
import { takeTurns, type Verdict } from './load.ts';
import { storeMessages } from './stored.ts';

/** Rounds on one hub differ by about this much. */
const NOISE = 0.1;
const ROUNDS = 15;

async function startTimed(data?: string): Promise<HubProcess> {
  const start = performance.now();
  const hub = await startMeasuredHub(data);
  console.log(`the ${data ? 'full' : 'empty'} hub started in ${Math.round(performance.now() - start)} ms`);
  return hub;
}

export async function measure(bytes: number): Promise<Verdict[]> {
  const hubs = [await startTimed(await storeMessages(1_000_000, bytes)), await startTimed()] as const;
  async function roundsAt(hub: HubProcess) {
    const links = await connectPairs(hub);
    return () => roundFromDevices(hub.pid, links, bytes).finally(() => expectStored(links));
  }
  try {
    const { full, empty } = await takeTurns({ full: await roundsAt(hubs[0]), empty: await roundsAt(hubs[1]) }, ROUNDS);
    // Each round against its neighbour, since the disk's speed drifts over a run.
    const ratios = full.map((rate, round) => rate / empty[round]!);
    const [low, ratio, high] = [0.25, 0.5, 0.75].map((share) => percentile(ratios, share)) as [number, number, number];
    const claim = `with a million stored, ${ratio.toFixed(2)} times the empty hub's rate (at least ${1 - NOISE})`;
    return [[`${claim}; half the rounds are from ${low.toFixed(2)} to ${high.toFixed(2)}`, ratio >= 1 - NOISE]];
  } finally {
    await Promise.all(hubs.map((hub) => hub.stop()));
  }
}
