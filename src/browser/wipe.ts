import { sharedFiles } from './files/shared-files.ts';
import { notificationsOff } from './notifications/subscription.ts';

/** Clears what this browser keeps beside the agent's own store, once the agent has erased that. */
export async function wipeBrowser(): Promise<void> {
  const registration = await navigator.serviceWorker?.getRegistration();
  // Each may be missing or refused in some browser, which must not keep the others from going.
  const tasks = [
    () => sharedFiles.clear(),
    () => notificationsOff.clear(),
    () => navigator.clearAppBadge(),
    async () => (await registration?.pushManager.getSubscription())?.unsubscribe(),
    async () => (await registration?.getNotifications())?.forEach((notification) => notification.close()),
    ...['files', 'outgoing'].map(
      (name) => async () => (await navigator.storage.getDirectory()).removeEntry(name, { recursive: true }),
    ),
  ];
  await Promise.allSettled(tasks.map(async (task) => task()));
}
