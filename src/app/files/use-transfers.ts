import { useEffect } from 'react';
import { isMoving } from '../../agent/files/states.ts';
import { keepScreenAwake } from '../../browser/platform.ts';
import { SECOND } from '../../time/units.ts';
import { agent } from '../state/agent.ts';
import { attempt } from '../state/use-action.ts';
import { useLive } from '../state/use-live.ts';
import { followUp, runTransfers } from './transfers.ts';
import { useSpokenTransfers } from './use-spoken-transfers.ts';

/** Another tab may be moving the file, and may close without a word. */
const TAKE_OVER_EVERY = 5 * SECOND;

/** Keeps uploads and downloads going for as long as the app is open, on whatever screen. */
export function useTransfers(): void {
  const { data } = useLive(() => agent.files());
  useSpokenTransfers(data);
  const files = data ?? [];
  const moving = files.filter(isMoving);
  const movingIds = moving.map(({ id }) => id).join();
  const states = files.map(({ state }) => state).join();
  const isProgressing = moving.some(({ problem }) => !problem);

  useEffect(() => {
    if (!movingIds) return undefined;
    void attempt(runTransfers);
    const timer = setInterval(() => void runTransfers().catch(() => undefined), TAKE_OVER_EVERY);
    return () => clearInterval(timer);
  }, [movingIds]);

  useEffect(() => {
    if (states) followUp();
  }, [states]);

  // A phone that locks its screen freezes the page.
  useEffect(() => (isProgressing ? keepScreenAwake() : undefined), [isProgressing]);
}
