import { dueAfter, ENOUGH_SEEDS, MUST_REACH } from './coverage.ts';
import { runSeed } from './seed.ts';

interface Options {
  from: number;
  count: number;
  printsTraces: boolean;
  stopsAtFailure: boolean;
}

const REPLAY_EVERY = 100;

/** Resolves to whether all was well. */
export async function runSeeds({ from, count, printsTraces, stopsAtFailure }: Options): Promise<boolean> {
  const reached = new Map(MUST_REACH.map((what) => [what, 0]));
  const startedAt = process.cpuUsage();
  let [passed, failed] = [0, 0];

  for (let seed = from; seed < from + count && !(failed && stopsAtFailure); seed++) {
    let { trace, failure } = await runSeed(seed);
    if (failure ? !failed : (seed - from) % REPLAY_EVERY === 0) {
      const again = await runSeed(seed);
      if (again.trace.lines().join() !== trace.lines().join()) failure = `did not replay exactly. ${failure ?? ''}`;
    }
    for (const what of trace.reached) reached.set(what, (reached.get(what) ?? 0) + 1);
    if (printsTraces || (failure && !failed)) console.log(trace.lines().join('\n'));
    if (failure) console.log(`Seed ${seed} failed. ${failure}`);
    if (failure) failed++;
    else passed++;
    if ((passed + failed) % 1000 === 0) console.log(`${passed + failed} of ${count} seeds have run`);
  }

  if (passed + failed >= ENOUGH_SEEDS) {
    console.log(`Seeds that reached each: ${[...reached].map(([what, seeds]) => `${what} ${seeds}`).join(', ')}`);
  }
  const { user, system } = process.cpuUsage(startedAt);
  console.log(`${Math.round((user + system) / 1000 / (passed + failed))} ms of processor time a seed`);
  if (failed) console.log('To replay one: node test/simulation/run.mjs --seeds 1 --from SEED');
  const missed = dueAfter(passed + failed).filter((what) => !reached.get(what));
  for (const what of missed) console.log(`No seed reached: ${what}`);
  console.log(`${passed} passed, ${failed + missed.length} failed`);
  return failed + missed.length === 0;
}
