import { useEffect } from 'react';
import { warmUpCurves } from '../../browser/warm-up.ts';
import { useTransfers } from '../files/use-transfers.ts';
import { useSellersKnown } from '../market/use-sellers-known.ts';
import { useBackgroundSync } from '../notifications/use-background-sync.ts';
import { useNotifications } from '../notifications/use-notifications.ts';
import { useSpokenDecisions } from '../today/use-spoken-decisions.ts';

/** One after another, so that a tap never waits behind them all. */
async function prepareForTaps(): Promise<void> {
  await import('../find/FindScreen.tsx');
  await warmUpCurves();
  await import('../people/PeopleScreen.tsx');
  await import('../meetings/MeetingScreen.tsx');
  await import('../calendar/CalendarScreen.tsx');
  await import('../settings/SettingsScreen.tsx');
  await import('../people/PersonScreen.tsx');
  await import('../linking/InviteScreen.tsx');
  await import('../linking/ScanScreen.tsx');
}

/** The work that goes on behind every screen. */
export default function Background() {
  useTransfers();
  useNotifications();
  useBackgroundSync();
  useSellersKnown();
  useSpokenDecisions();
  // If this fails, the tap does the work itself.
  useEffect(() => void prepareForTaps().catch(() => undefined), []);
  return null;
}
