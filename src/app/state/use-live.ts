import { useEffect, useEffectEvent, useState } from 'react';
import { StorageFailure } from '../../browser/storage-failure.ts';
import { explain } from '../shell/problems.ts';
import { showToast, useApp } from './app-state.ts';

export interface Live<T> {
  /** Missing until the first read ends. It stays while a newer one is on its way. */
  data?: T;
  error?: unknown;
  isLoaded: boolean;
  /** Whether `data` was read for the present inputs. */
  isCurrent: boolean;
}

/** Reads from the agent, and again whenever its state or `inputs` change. `readAhead` is shown until the first read ends. */
export function useLive<T>(read: () => Promise<T>, inputs?: unknown, readAhead?: T): Live<T> {
  const key = JSON.stringify(inputs);
  const [result, setResult] = useState<{ data?: T; error?: unknown; key: string; run: number } | undefined>(
    readAhead && { data: readAhead, key, run: 0 },
  );
  const start = useEffectEvent((forKey: string) => {
    const run = performance.now();
    // An overtaken read still counts, or a stream of changes would keep the screen empty.
    const keep = (outcome: { data: T } | { error: unknown }) =>
      setResult((known) => (known && known.run > run ? known : { ...outcome, key: forKey, run }));
    read().then(
      (data) => keep({ data }),
      (error: unknown) => {
        if (!(error instanceof StorageFailure)) return keep({ error });
        // What was read before stays, because an empty screen would say that it is lost.
        setResult((known) => (known?.key === forKey ? known : { error, key: forKey, run }));
        return showToast(explain(error), 'problem');
      },
    );
  });
  useEffect(() => {
    start(key);
    // Not as state, which would draw the screen once more with the old data.
    return useApp.subscribe((now, before) => now.revision !== before.revision && start(key));
  }, [key]);
  return { data: result?.data, error: result?.error, isLoaded: !!result, isCurrent: !!result && result.key === key };
}
