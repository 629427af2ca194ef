import { useEffect, useRef, type RefObject } from 'react';

const headingIn = (part: Element | null | undefined) => part?.querySelector<HTMLElement>(':is(h1, h2)[tabindex]');

/** A browser drops the focus of a control that goes or is disabled, and a screen reader then loses its place. */
function keepFocusIn(screen: HTMLElement): () => void {
  let last: { control: HTMLElement; section: Element | null } | undefined;
  function remember({ target }: FocusEvent): void {
    if (target instanceof HTMLElement) last = { control: target, section: target.closest('section') };
  }
  const observer = new MutationObserver((changes) => {
    if (!last || document.activeElement !== document.body) return;
    const { control, section } = last;
    if (!control.isConnected) headingIn(section?.isConnected ? section : screen)?.focus({ preventScroll: true });
    else if (changes.some(({ target, attributeName }) => attributeName && target === control)) {
      control.focus({ preventScroll: true });
    }
  });
  observer.observe(screen, { subtree: true, childList: true, attributeFilter: ['disabled'] });
  screen.addEventListener('focusin', remember);
  return () => {
    observer.disconnect();
    screen.removeEventListener('focusin', remember);
  };
}

/** Starts a screen at its heading, which tells a screen reader that the screen has changed, and keeps the focus in it. */
export function useScreenFocus(): RefObject<HTMLDivElement | null> {
  const screen = useRef<HTMLDivElement>(null);
  useEffect(() => {
    scrollTo(0, 0);
    headingIn(screen.current)?.focus({ preventScroll: true });
    return screen.current ? keepFocusIn(screen.current) : undefined;
  }, []);
  return screen;
}
