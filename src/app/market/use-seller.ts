import type { Seller } from '../../agent/market/market.ts';
import { anchorsFor } from '../../agent/market/sellers.ts';
import { formatHandle, type Handle } from '../../protocol/public/handle.ts';
import { assess } from '../../trust/assess.ts';
import type { Assessment } from '../../trust/assessment.ts';
import { agent } from '../state/agent.ts';
import { market } from './market.ts';
import { useFetched, type Fetched } from './use-fetched.ts';

export interface AssessedSeller extends Seller {
  assessment: Assessment;
}

/** The score is worked out on this device, from the anchors that the person goes by. */
export const useSeller = (handle: Handle): Fetched<AssessedSeller> =>
  useFetched(async () => {
    const seller = await market.lookUp(formatHandle(handle));
    // Only now: the look-up's step has waited for any change of anchors that was still being saved.
    const choice = await market.anchorChoice();
    return { ...seller, assessment: await assess(seller, anchorsFor(choice, seller.anchors), agent.now()) };
  }, formatHandle(handle));
