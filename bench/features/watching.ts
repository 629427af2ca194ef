import type { BrowserContext } from '@playwright/test';

/** An element that matches `selector`, and whose text matches the pattern `text`. */
export interface Sign {
  selector?: string;
  text?: string;
}

/** On the page's clock. */
export interface Sighting {
  /** The first frame after any change, and the first with the sign. */
  changedAt: number;
  shownAt: number;
}

declare global {
  function watchFor(sign: Sign): Promise<Sighting>;
  function longestTask(): number;
}

/** Runs in the page. Playwright's own waiting would cost the slowed page more than what it waits for. */
export function watchers(): void {
  const painted = () =>
    new Promise<number>((resolve) =>
      requestAnimationFrame(() => {
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => resolve(performance.now());
        port2.postMessage(0);
      }),
    );

  globalThis.watchFor = ({ selector = 'main', text = '' }) =>
    new Promise((resolve, fail) => {
      let changed: Promise<number> | undefined;
      const observer = new MutationObserver(() => {
        changed ??= painted();
        if (![...document.querySelectorAll(selector)].some((one) => !text || one.textContent.match(text))) return;
        observer.disconnect();
        void Promise.all([changed, painted()]).then(([changedAt, shownAt]) => resolve({ changedAt, shownAt }));
      });
      observer.observe(document, { childList: true, subtree: true, attributes: true, characterData: true });
      setTimeout(() => fail(new Error(`no ${selector} with "${text}" in: ${document.body.innerText}`)), 90_000);
    });

  let longest = 0;
  new PerformanceObserver((list) => {
    longest = Math.max(longest, ...list.getEntries().map(({ duration }) => duration));
  }).observe({ type: 'longtask' });
  /** Since the last call. Chromium reports none under 50 ms. */
  globalThis.longestTask = () => [longest, (longest = 0)][0]!;
}

export const addWatchers = (context: BrowserContext): Promise<unknown> => context.addInitScript(watchers);
