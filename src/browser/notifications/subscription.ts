import type { Agent } from '../../agent/agent.ts';
import { toBase64 } from '../../protocol/bytes.ts';
import { deviceValue } from '../device-value.ts';

/** A page cannot give a permission back, so turning notifications off is a choice of its own. */
export const notificationsOff = deviceValue<boolean>('notifications-off');

const keyOf = ({ options }: PushSubscription): string =>
  toBase64(new Uint8Array(options.applicationServerKey ?? new ArrayBuffer(0)));

/** Brings the browser's subscription, and the hub's copy of it, in line with what the person wants. */
export function renewSubscription(
  agent: Omit<Agent, 'with'>,
  { pushManager }: ServiceWorkerRegistration,
): Promise<void> {
  return navigator.locks.request('parley-push', async () => {
    const existing = await pushManager.getSubscription();
    if (!mayNotify() || (await notificationsOff.read())) {
      await existing?.unsubscribe();
      return agent.clearPushSubscription();
    }
    const key = await agent.pushKey();
    // A hub that has lost its database has a new key.
    if (existing && keyOf(existing) !== key) await existing.unsubscribe();
    const subscription = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
    return agent.setPushSubscription(subscription.toJSON());
  });
}

export const mayNotify = (): boolean => 'Notification' in globalThis && Notification.permission === 'granted';
