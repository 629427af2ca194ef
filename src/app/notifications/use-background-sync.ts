import { useEffect } from 'react';
import { agent } from '../state/agent.ts';
import { useApp } from '../state/app-state.ts';
import { useLive } from '../state/use-live.ts';

/** Only Chromium has it. */
type WithSync = ServiceWorkerRegistration & { sync?: { register(tag: string): Promise<void> } };

function requestSync(): void {
  navigator.serviceWorker?.ready.then(({ sync }: WithSync) => sync?.register('outbox')).catch(() => undefined);
}

/** Asks the browser to send queued messages later, whenever this page may not get to it. */
export function useBackgroundSync(): void {
  const queued = useLive(agent.unsent).data?.length ?? 0;
  const isOnline = useApp((state) => state.hub.state === 'online');
  useEffect(() => {
    if (queued === 0) return undefined;
    if (!isOnline || document.hidden) requestSync();
    document.addEventListener('visibilitychange', requestSync);
    return () => document.removeEventListener('visibilitychange', requestSync);
  }, [queued, isOnline]);
}
