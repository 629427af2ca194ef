import { create } from 'zustand';
import { notificationsOff, renewSubscription } from '../../browser/notifications/subscription.ts';
import { isInstalled, isIos } from '../../browser/platform.ts';
import { agent } from '../state/agent.ts';

interface Permission {
  /** Missing until it has been read. */
  state?: 'on' | 'off' | 'blocked' | 'unsupported' | 'needs-install';
  /** They are on, but the hub has no subscription that works. */
  isFailing: boolean;
}

export const usePermission = create<Permission>(() => ({ isFailing: false }));

const hasPush = (): boolean => 'serviceWorker' in navigator && 'PushManager' in window && 'Notification' in window;

async function readState(): Promise<Permission['state']> {
  if (!hasPush()) return isIos() && !isInstalled() ? 'needs-install' : 'unsupported';
  if (Notification.permission === 'denied') return 'blocked';
  return Notification.permission === 'granted' && !(await notificationsOff.read()) ? 'on' : 'off';
}

export const refreshPermission = async (): Promise<void> => usePermission.setState({ state: await readState() });

export async function recheckSubscription(): Promise<void> {
  if (!hasPush()) return;
  const isFailing = await renewSubscription(agent, await navigator.serviceWorker.ready).then(
    () => false,
    () => true,
  );
  usePermission.setState({ isFailing });
}

/** Call it straight from a tap: Safari and Firefox ask only then. */
export async function setNotifications(isOn: boolean): Promise<void> {
  if (isOn) await Notification.requestPermission();
  await notificationsOff.write(!isOn);
  await refreshPermission();
}
