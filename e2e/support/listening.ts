import { expect, type Page } from '@playwright/test';

/** In the page: notes what changes inside a live region that was already there, which is what a screen reader speaks. */
function listen(): string[] {
  const LIVE = '[aria-live=polite], [role=status], [role=alert]';
  const spoken: string[] = [];
  new MutationObserver((changes) => {
    const added = changes.flatMap(({ addedNodes }) => [...addedNodes]);
    for (const { target } of changes) {
      const region = (target instanceof Element ? target : target.parentElement)?.closest(LIVE);
      const isInert = !(document.querySelector('dialog[open]') ?? document.body).contains(target);
      if (region && !isInert && !added.some((node) => node.contains(region))) spoken.push(region.textContent);
    }
  }).observe(document.body, { subtree: true, childList: true, characterData: true });
  return spoken;
}

/** Resolves to a check that waits until `words` are spoken, later than the words of the check before. */
export async function startListening(page: Page): Promise<(words: RegExp | string) => Promise<void>> {
  const spoken = await page.evaluateHandle(listen);
  let heard = 0;
  return async (words) => {
    const unheard = async () => (await spoken.jsonValue()).slice(heard);
    const matcher = typeof words === 'string' ? expect.stringContaining(words) : expect.stringMatching(words);
    await expect.poll(unheard, { timeout: 60_000 }).toContainEqual(matcher);
    heard +=
      (await unheard()).findIndex((text) => (typeof words === 'string' ? text.includes(words) : words.test(text))) + 1;
  };
}
