import { useEffect, useLayoutEffect, useState, type RefObject } from 'react';
import { currentEntry } from './history.ts';

/** After Back, returns to where the screen was scrolled and to the link that was followed. */
export function useKeptPlace(screen: RefObject<HTMLElement | null>): void {
  const [entry] = useState(currentEntry);

  // As a layout effect, since the page is still at its full height then.
  useLayoutEffect(
    () => () => {
      if (entry === currentEntry()) return;
      entry.place = { top: scrollY, link: document.activeElement?.closest('main a')?.getAttribute('href') };
    },
    [entry],
  );

  useEffect(() => {
    const [{ place }, element] = [entry, screen.current];
    if (!place || !element) return undefined;
    // The screen fills as its reads end, so this is repeated until the person takes over.
    const observer = new ResizeObserver(() => {
      scrollTo(0, place.top);
      if (place.link && document.activeElement?.matches('h1'))
        element.querySelector<HTMLElement>(`a[href="${CSS.escape(place.link)}"]`)?.focus({ preventScroll: true });
    });
    observer.observe(element);
    const listening = new AbortController();
    for (const input of ['pointerdown', 'keydown', 'wheel', 'click'])
      addEventListener(input, () => observer.disconnect(), { signal: listening.signal, passive: true });
    return () => {
      observer.disconnect();
      listening.abort();
    };
  }, [entry, screen]);
}
