import { useEffect } from 'react';
import { useApp } from './app-state.ts';

/** A busy page may never be idle, and mail is waiting. */
const LONGEST_WAIT = 200;

const waiting: (() => unknown)[] = [];

/** Keeps code that the first screen can do without from competing with it for the network and the processor. */
export function afterFirstScreen(work: () => unknown): void {
  if (useApp.getState().isPastFirstScreen) work();
  else waiting.push(work);
}

export function leaveFirstScreen(): void {
  useApp.setState({ isPastFirstScreen: true });
  for (const work of waiting.splice(0)) work();
}

export function useFirstScreen(isDrawn: boolean): void {
  useEffect(() => {
    if (!isDrawn) return;
    // Safari has no idle callback.
    if (typeof requestIdleCallback === 'function') requestIdleCallback(leaveFirstScreen, { timeout: LONGEST_WAIT });
    else setTimeout(leaveFirstScreen);
  }, [isDrawn]);
}
