import { useEffect, useEffectEvent, useState } from 'react';

export interface Fetched<T> {
  data?: T;
  error?: unknown;
  isLoading: boolean;
  retry(): void;
}

/** For what comes over the network: it is read once for each `key`, and not on every change as with `useLive`. */
export function useFetched<T>(read: () => Promise<T>, key: string): Fetched<T> {
  const [tries, setTries] = useState(0);
  const [result, setResult] = useState<{ data?: T; error?: unknown; run: string }>();
  const run = `${tries}/${key}`;
  const start = useEffectEvent(read);
  useEffect(() => {
    let isWanted = true;
    start().then(
      (data) => isWanted && setResult({ data, run }),
      (error: unknown) => isWanted && setResult({ error, run }),
    );
    return () => void (isWanted = false);
  }, [run]);
  const current = result?.run === run ? result : undefined;
  return { data: current?.data, error: current?.error, isLoading: !current, retry: () => setTries(tries + 1) };
}
