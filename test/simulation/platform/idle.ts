const underWay: (() => Promise<void>)[] = [];

// WebCrypto finishes on other threads and in any order, so its results are handed out in the order of the calls.
const subtle = crypto.subtle as unknown as Record<string, unknown>;
for (const name of Object.getOwnPropertyNames(Object.getPrototypeOf(subtle))) {
  const method = subtle[name];
  if (name === 'constructor' || typeof method !== 'function') continue;
  subtle[name] = (...args: unknown[]) => {
    const result: Promise<unknown> = method.apply(subtle, args);
    result.catch(() => undefined);
    return new Promise((resolve, reject) => underWay.push(() => result.then(resolve, reject)));
  };
}

/** A tick that is queued from a microtask runs only when no microtask is left. */
const microtasksDone = () => new Promise((resolve) => void Promise.resolve().then(() => process.nextTick(resolve)));

/** Resolves once everything that still runs is waiting for virtual time. */
export async function idle(): Promise<void> {
  await microtasksDone();
  for (let next = underWay.shift(); next; next = underWay.shift()) {
    await next();
    await microtasksDone();
  }
}
