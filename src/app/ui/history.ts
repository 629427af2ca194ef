import { useState } from 'react';

/** What a screen leaves behind, for when Back returns to it. */
interface Entry {
  path: string;
  kept: Map<string, unknown>;
  place?: { top: number; link?: string | null };
}

const stateOfEntry = () => (history.state ?? {}) as { depth?: number; opens?: string };

const entries: Entry[] = [];
let depth = stateOfEntry().depth ?? 0;

// Past the router's own `replaceState`, which would report a navigation.
const noteDepth = () => History.prototype.replaceState.call(history, { ...stateOfEntry(), depth }, '');

// The router sends the first two events.
addEventListener('pushState', () => {
  entries.length = ++depth;
  noteDepth();
});
addEventListener('replaceState', noteDepth);
addEventListener('popstate', () => (depth = stateOfEntry().depth ?? 0));
// The browser would scroll before the screen has read what it shows.
history.scrollRestoration = 'manual';

export function currentEntry(): Entry {
  const known = entries[depth];
  return known?.path === location.pathname ? known : (entries[depth] = { path: location.pathname, kept: new Map() });
}

/** Whether the browser's Back stays in the app. */
export const canGoBack = (): boolean => depth > 0;

/** Goes back to the top of `path` if that is the screen before this one, which then need not stand in the history twice. */
export function returnTo(path: string): boolean {
  const before = entries[depth - 1];
  if (before?.path !== path) return false;
  before.place = { top: 0 };
  history.back();
  return true;
}

/** Whether the link that led here asked for this dialog, by its state `{ opens }`. A return by Back does not. */
export const cameToOpen = (dialog: 'cancel' | 'remove'): boolean =>
  stateOfEntry().opens === dialog && !currentEntry().place;

/** Like `useState`, and Back finds the value again. The name must be the only such one on its screen. */
export function useKept<T>(name: string, initial: T): [T, (value: T) => void] {
  const [{ kept }] = useState(currentEntry);
  const [value, setValue] = useState(kept.has(name) ? (kept.get(name) as T) : initial);
  return [
    value,
    (next) => {
      kept.set(name, next);
      setValue(next);
    },
  ];
}
