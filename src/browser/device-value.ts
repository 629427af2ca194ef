import { withDatabase } from './database.ts';

/** Something of this browser's own that the page and the service worker share. */
export const deviceValue = <T>(key: string) => ({
  read: () => withDatabase((db) => db.get('device', key)) as Promise<T | undefined>,
  write: (value: T): Promise<unknown> => withDatabase((db) => db.put('device', value, key)),
  clear: (): Promise<void> => withDatabase((db) => db.delete('device', key)),
});
