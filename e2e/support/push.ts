import { expect, type Page } from '@playwright/test';
import type { startPushService } from '../../test/support/push-service.ts';
import type { Phone } from './phone.ts';

type PushService = Awaited<ReturnType<typeof startPushService>>;

/** A test browser cannot show its permission prompt, so this is a person who has not been asked and will say `answer`. */
export async function answerPermissionWith({ context, page }: Phone, answer: NotificationPermission): Promise<void> {
  await context.addInitScript((given) => {
    if (location.protocol !== 'http:') return;
    Object.defineProperty(Notification, 'permission', { get: () => localStorage.getItem('test-answer') ?? 'default' });
    Notification.requestPermission = async () => (localStorage.setItem('test-answer', given), given);
  }, answer);
  await page.reload();
}

/** A browser subscribes only at its maker's service, so its `PushManager` is given the stand-in instead. */
export async function usePushService({ context }: Phone, service: PushService): Promise<string[]> {
  const subscriptions = new Map<string, ReturnType<PushService['subscribe']>>();
  const keysAskedWith: string[] = [];
  await context.exposeFunction('subscribeAtStandIn', (key: string) => {
    keysAskedWith.push(key);
    subscriptions.set(key, subscriptions.get(key) ?? service.subscribe(key));
    return subscriptions.get(key);
  });
  await context.addInitScript(() => {
    if (location.protocol !== 'http:') return;
    const { subscribeAtStandIn } = window as unknown as { subscribeAtStandIn(key: unknown): Promise<unknown> };
    PushManager.prototype.subscribe = async (options) => {
      const subscription = await subscribeAtStandIn(options?.applicationServerKey);
      return { toJSON: () => subscription } as PushSubscription;
    };
  });
  return keysAskedWith;
}

/** Closes the app's page and stops its service worker. Only `about:blank` stays open, as the phone's new page. */
export async function pocket(phone: Phone) {
  const { origin } = new URL(phone.page.url());
  const blank = await phone.context.newPage();
  await phone.page.close();
  phone.page = blank;
  const devtools = await phone.context.newCDPSession(blank);
  let registrationId = '';
  devtools.on('ServiceWorker.workerRegistrationUpdated', ({ registrations }) => {
    registrationId = registrations.find(({ scopeURL }) => scopeURL === `${origin}/`)?.registrationId ?? registrationId;
  });
  await devtools.send('ServiceWorker.enable');
  await expect.poll(() => registrationId).not.toBe('');
  await devtools.send('ServiceWorker.stopAllWorkers');
  return {
    deliverPush: (data: string) => devtools.send('ServiceWorker.deliverPushMessage', { origin, registrationId, data }),
    fireSync: (tag: string) =>
      devtools.send('ServiceWorker.dispatchSyncEvent', { origin, registrationId, tag, lastChance: false }),
  };
}

/** What a test may use of a service worker's globals. */
export interface WorkerScope extends EventTarget {
  registration: ServiceWorkerRegistration;
  clients: { openWindow(url: string): Promise<unknown> };
}

export function serviceWorkerOf({ context }: Phone) {
  const worker = context.serviceWorkers().at(-1);
  if (!worker) throw new Error('the phone has no service worker');
  return worker;
}

export const shownNotifications = (phone: Phone): Promise<string[]> =>
  serviceWorkerOf(phone).evaluate(async () => {
    const shown = await (self as unknown as WorkerScope).registration.getNotifications();
    return shown.map(({ title, body }) => `${title} | ${body}`);
  });

/** Resolves to the address that the service worker opened, if it had no page to use. */
export const tapNotification = (phone: Phone, title: string): Promise<string | undefined> =>
  serviceWorkerOf(phone).evaluate(async (wanted) => {
    const scope = self as unknown as WorkerScope;
    const notification = (await scope.registration.getNotifications()).find((shown) => shown.title.includes(wanted));
    let opened: string | undefined;
    let handling: Promise<unknown> | undefined;
    // Only a real tap may open or focus a window.
    scope.clients.openWindow = async (url) => (opened = new URL(url, location.href).href);
    const waitUntil = (work: Promise<unknown>) => (handling = work.catch(() => undefined));
    scope.dispatchEvent(Object.assign(new Event('notificationclick'), { notification, waitUntil }));
    await handling;
    return opened;
  }, title);

/** A badge cannot be read back, so this notes what it is set to. Run it in a page or a service worker. */
export function watchBadge(): void {
  navigator.setAppBadge = async (badge) => void Object.assign(self, { badge });
}
export const readBadge = (): unknown => (self as { badge?: number }).badge;

export const syncTags = (page: Page): Promise<string[]> =>
  page.evaluate(async () =>
    ((await navigator.serviceWorker.ready) as unknown as { sync: { getTags(): Promise<string[]> } }).sync.getTags(),
  );
