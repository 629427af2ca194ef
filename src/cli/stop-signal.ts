import { once } from 'node:events';

/** Resolves to the name of the signal. From this call on, the first one no longer kills the process. */
export const stopSignal = (): Promise<string> =>
  Promise.race(['SIGINT', 'SIGTERM'].map((signal) => once(process, signal).then(() => signal)));
