import { useEffect } from 'react';
import { useLocation } from 'wouter';
import { createTray, type OpenRequest } from '../../browser/notifications/tray.ts';
import { chosenLocale } from '../../browser/notifications/words.ts';
import { agent } from '../state/agent.ts';
import { useApp } from '../state/app-state.ts';
import { useFormats } from '../state/formats.ts';
import { recheckSubscription, refreshPermission, usePermission } from './permission.ts';

/** Asking the browser about notifications blocks the page, so it waits until a tap's changes are over. */
const TRAY_DELAY = 300;

/** The app works without any of this, and a failing store shows on its screens. */
const quietly = (work: Promise<unknown>): void => void work.catch(() => undefined);

async function updateTray(): Promise<void> {
  await refreshPermission();
  const tray = createTray(agent, await navigator.serviceWorker.ready);
  // An open page gets its mail with no push. In view, it shows the mail itself, and no later push should repeat it.
  if (usePermission.getState().state === 'on') await (document.hidden ? tray.showNew() : agent.takeNotifications());
  await tray.tidy();
}

/** Keeps the subscription, the badge and the shown notifications true, and follows a tap on one. */
export function useNotifications(): void {
  const [, navigate] = useLocation();
  const { locale } = useFormats();
  const revision = useApp((state) => state.revision);
  const isOnline = useApp((state) => state.hub.state === 'online');
  const permission = usePermission(({ state }) => state);

  useEffect(() => quietly(chosenLocale.write(locale)), [locale]);
  useEffect(() => {
    const timer = setTimeout(() => quietly(updateTray()), document.hidden || !permission ? 0 : TRAY_DELAY);
    return () => clearTimeout(timer);
  }, [revision, permission]);
  useEffect(() => {
    if (isOnline && permission) quietly(recheckSubscription());
  }, [isOnline, permission]);

  useEffect(() => {
    const follow = ({ data }: MessageEvent<Partial<OpenRequest> | null>) => data?.open && navigate(data.open);
    navigator.serviceWorker?.addEventListener('message', follow);
    return () => navigator.serviceWorker?.removeEventListener('message', follow);
  }, [navigate]);
}
