import type { Page } from '@playwright/test';
import type { Phone } from './phone.ts';

// What happens to the app from outside.

/** A driven page is always visible, so this only tells it otherwise. */
export const setHidden = (page: Page, isHidden: boolean): Promise<void> =>
  page.evaluate((value) => {
    Object.defineProperty(document, 'hidden', { value, configurable: true });
    Object.defineProperty(document, 'visibilityState', { value: value ? 'hidden' : 'visible', configurable: true });
    document.dispatchEvent(new Event('visibilitychange'));
  }, isHidden);

export async function openTab({ context }: Phone, url: string): Promise<Page> {
  const tab = await context.newPage();
  await tab.goto(url);
  return tab;
}

/** Returns the function that kills the browser, so that no look-up delays the kill. */
export async function killSwitch({ context }: Phone): Promise<() => Promise<unknown>> {
  const devtools = await context.browser()?.newBrowserCDPSession();
  const processes = await devtools?.send('SystemInfo.getProcessInfo');
  const leader = processes?.processInfo.find(({ type }) => type === 'browser')?.id;
  if (!leader) throw new Error('the browser has no process');
  return () => {
    const closed = context.waitForEvent('close');
    // Its whole process group, so that no helper lives on to finish a write.
    process.kill(-leader, 'SIGKILL');
    return closed;
  };
}

/** Leaves the app for a page of the same origin that runs none of its code. */
export const leaveApp = (page: Page): Promise<unknown> => page.goto(new URL('/https.txt', page.url()).href);

type StoreName = 'entries' | 'device';

/** Puts `value` under `key`, or deletes the key. */
export const overwrite = (page: Page, store: StoreName, key: string, value?: unknown): Promise<void> =>
  page.evaluate(
    (change) =>
      new Promise<void>((done) => {
        indexedDB.open('parley').onsuccess = function () {
          const records = this.result.transaction(change.store, 'readwrite').objectStore(change.store);
          if (change.value === undefined) records.delete(change.key);
          else records.put(change.value, change.key);
          records.transaction.oncomplete = () => done();
          this.result.close();
        };
      }),
    { store, key, value },
  );

/** A store's keys and values as text, bytes included. */
export const contentsOf = (page: Page, store: StoreName): Promise<string> =>
  page.evaluate(
    (name) =>
      new Promise<string>((done) => {
        indexedDB.open('parley').onsuccess = function () {
          const records = this.result.transaction(name).objectStore(name);
          const requests = [records.getAllKeys(), records.getAll()];
          const spell = (_: string, value: unknown) =>
            value instanceof ArrayBuffer ? new Uint8Array(value).join() : value;
          records.transaction.oncomplete = () =>
            done(
              JSON.stringify(
                requests.map(({ result }) => result),
                spell,
              ),
            );
          this.result.close();
        };
      }),
    store,
  );
