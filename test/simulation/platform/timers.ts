// Stands in for node:timers/promises. A hub is only ever killed here, so no sleep needs cutting short.

const sleep = <T>(delay: number, value: T) => new Promise<T>((resolve) => setTimeout(() => resolve(value), delay));

export { sleep as setTimeout };

export const setImmediate = () => sleep(0, undefined);
