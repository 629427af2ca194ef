import { useEffect, useState } from 'react';
import type { Offer } from '../../agent/links/offers.ts';
import { openInvite } from '../../browser/open-invite.ts';
import { SECOND } from '../../time/units.ts';
import { agent } from '../state/agent.ts';

const LOOK_AGAIN_AFTER = 3 * SECOND;

/** What the invite offers. One that cannot be opened yet gives neither an offer nor an error, and is tried again. */
export function useOffer(link: string): { offer?: Offer; error?: unknown } | undefined {
  const [result, setResult] = useState<{ offer?: Offer; error?: unknown }>();
  useEffect(() => {
    let isWanted = true;
    async function look(): Promise<void> {
      const found: { offer?: Offer; error?: unknown } = await openInvite(agent, link).then(
        (offer) => ({ offer }),
        (error: unknown) => ({ error }),
      );
      if (!isWanted) return;
      setResult(found);
      if (!found.offer && !found.error) setTimeout(() => isWanted && void look(), LOOK_AGAIN_AFTER);
    }
    void look();
    return () => void (isWanted = false);
  }, [link]);
  return result;
}
