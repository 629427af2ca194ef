type Chore = (signal: AbortSignal) => Promise<unknown>;

/** Slow work that runs beside the exchange of messages, one round at a time. */
export function createChores(chores: Chore[]) {
  let stopping = new AbortController();
  let round: Promise<void> | undefined;

  async function runAll(): Promise<void> {
    const outcomes = await Promise.allSettled(chores.map((chore) => chore(stopping.signal)));
    round = undefined;
    const failure = outcomes.find((outcome) => outcome.status === 'rejected');
    if (failure && !stopping.signal.aborted) throw failure.reason;
  }

  return {
    run: (): Promise<void> => (round ??= runAll()),

    async stop(): Promise<void> {
      stopping.abort();
      await round?.catch(() => undefined);
      stopping = new AbortController();
    },
  };
}
