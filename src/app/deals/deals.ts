import { useEffect, useState } from 'react';
import { createDeals } from '../../agent/deals/deals.ts';
import type { DealView } from '../../agent/deals/views.ts';
import { agent } from '../state/agent.ts';
import { useLive, type Live } from '../state/use-live.ts';
import { wholeAgent } from '../state/whole-agent.ts';

export const deals = wholeAgent.with(createDeals);

/** Read again on every change, and at the moment when an offer expires or a seller has been awaited long enough. */
export function useDeal(id: string): Live<DealView | undefined> {
  const [wakings, setWakings] = useState(0);
  const live = useLive(() => deals.read(id), [id, wakings]);
  const changesAt = live.data?.changesAt;
  useEffect(() => {
    if (changesAt === undefined) return undefined;
    const timer = setTimeout(() => setWakings(wakings + 1), Math.min(changesAt - agent.now() + 50, 2 ** 30));
    return () => clearTimeout(timer);
  }, [changesAt, wakings]);
  return live;
}
