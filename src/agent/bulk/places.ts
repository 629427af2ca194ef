/** A transfer's right to move bytes. It is given up for good when the transfer's signal aborts. */
export interface Place {
  /** Resolves at once if it is held already. */
  take(): Promise<void>;
  leave(): void;
}

/** At most `count` places are held at a time, and they go to those who asked first. */
export function createPlaces(count: number): (signal: AbortSignal) => Place {
  const held = new Set<Place>();
  const queue = new Map<Place, () => void>();

  function admit(): void {
    for (const [place, wake] of queue) {
      if (held.size >= count) return;
      queue.delete(place);
      held.add(place);
      wake();
    }
  }

  return (signal) => {
    let turn: Promise<void> | undefined;
    const place: Place = {
      async take() {
        signal.throwIfAborted();
        turn ??= new Promise((wake) => queue.set(place, wake));
        admit();
        await turn;
        signal.throwIfAborted();
      },
      leave() {
        if (!held.delete(place)) return;
        turn = undefined;
        admit();
      },
    };
    signal.addEventListener('abort', () => {
      queue.get(place)?.();
      queue.delete(place);
      place.leave();
    });
    return place;
  };
}

/** Runs at most `count` pieces of work at a time, in the order given. */
export function limitedTo(count: number) {
  const placeFor = createPlaces(count);
  return async <T>(work: () => Promise<T>): Promise<T> => {
    const done = new AbortController();
    await placeFor(done.signal).take();
    return work().finally(() => done.abort());
  };
}
