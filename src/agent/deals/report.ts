import { bindingsOf, lastOf, lastOffer, offersBy } from '../../protocol/deals/chain.ts';
import type { Step, View } from '../step.ts';
import { single } from '../store/table.ts';
import type { Thread } from './deal.ts';

const TIMES_KEPT = 1000;

interface Tally {
  finished: number;
  signed: number;
  deadlocks: number;
  /** Of the latest contracts, in milliseconds from the call. */
  times: { toAgree: number; toSign: number }[];
}

/** A seller forgets talks that came to nothing, and keeps only these counts. */
const tally = single<Tally>('deal-tally', { finished: 0, signed: 0, deadlocks: 0, times: [] });

/** At the round limit it is the buyer that is stuck, which a seller sees only from how the talks go on or end. */
function metDeadlock({ chain, hadDeadlock }: Thread): boolean {
  const last = lastOf(chain);
  if (hadDeadlock || chain.some((step) => 'byHand' in step && step.byHand)) return true;
  if (last.phase !== 'REJECT' || last.reason === 'not-chosen') return false;
  const wasAccepted = chain.some(({ phase }) => phase === 'ACCEPT');
  return last.reason === 'deadlock' || (!wasAccepted && offersBy(chain, 'seller').length >= lastOffer(chain).rounds);
}

export async function countIn(step: Step, thread: Thread): Promise<void> {
  const { chain } = thread;
  const known = await step.read(tally);
  const since = ({ at }: { at: string }) => Date.parse(at) - Date.parse(chain[0].at);
  const signature = bindingsOf(chain)[1];
  const times = signature ? [{ toAgree: since(lastOffer(chain)), toSign: since(signature) }] : [];
  step.put(tally, {
    finished: known.finished + 1,
    signed: known.signed + times.length,
    deadlocks: known.deadlocks + Number(metDeadlock(thread)),
    times: [...known.times, ...times].slice(-TIMES_KEPT),
  });
}

function median(numbers: number[]): number | undefined {
  const middle = numbers.toSorted((a, b) => a - b).slice((numbers.length - 1) >> 1, (numbers.length >> 1) + 1);
  return middle.length > 0 ? middle.reduce((a, b) => a + b) / middle.length : undefined;
}

export async function readReport(view: View) {
  const { times, ...counts } = await view.read(tally);
  return {
    ...counts,
    deadlockShare: counts.finished > 0 ? counts.deadlocks / counts.finished : undefined,
    medianToAgree: median(times.map(({ toAgree }) => toAgree)),
    medianToSign: median(times.map(({ toSign }) => toSign)),
  };
}
