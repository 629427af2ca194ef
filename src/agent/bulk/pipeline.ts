/** Enough to keep a fast line full, and fewer than a browser's six connections to one host. */
export const IN_FLIGHT = 4;

/**
 * Runs `start` for each index in `[from, to)`, a few at a time, and `finish` on the results in order.
 * `start` is never far ahead of `finish`, which bounds the memory.
 */
export async function pipeline<T>(
  [from, to]: readonly [number, number],
  start: (index: number) => Promise<T>,
  finish: (result: T, index: number) => Promise<void> | void,
  ahead = IN_FLIGHT,
): Promise<void> {
  const running: Promise<T>[] = [];
  let next = from;
  for (let index = from; index < to; index++) {
    while (next < to && running.length < ahead) {
      const work = start(next++);
      // Its failure is met in its turn, or not at all if an earlier one fails.
      work.catch(() => undefined);
      running.push(work);
    }
    await finish((await running.shift()) as T, index);
  }
}
