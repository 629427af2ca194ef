import type { Locator } from '@playwright/test';
import type { Phone } from '../../e2e/support/phone.ts';
import { countUnsent } from '../../e2e/support/unsent.ts';
import { inMs, median } from '../table.ts';
import { sessionsOf, slowDown } from './slowing.ts';
import { timesOf, type Figure, type Stage } from './stage.ts';
import { addWatchers, type Sign } from './watching.ts';

const LIMIT = 100;
/** About the least that a person takes between two taps. */
const PAUSE = 400;

type File = Parameters<Locator['setInputFiles']>[0];

declare global {
  var timing: Promise<{ seen: number; time: number }>;
}

/** Runs in the page. It counts from the input's own time stamp, so waiting for a busy main thread counts too. */
function timeNextInput(sign: Sign): void {
  globalThis.timing = new Promise((resolve, fail) => {
    const listening = new AbortController();
    function begin({ timeStamp }: Event): void {
      listening.abort();
      watchFor(sign).then(
        ({ changedAt, shownAt }) => resolve({ seen: changedAt - timeStamp, time: shownAt - timeStamp }),
        fail,
      );
    }
    for (const type of ['click', 'change']) addEventListener(type, begin, { capture: true, signal: listening.signal });
  });
}

export type Finger = Awaited<ReturnType<typeof fingerOn>>;

/** Times taps on a slowed phone, and adds them to `figures`. */
export async function fingerOn(phone: Phone, stage: Stage, figures: Figure[]) {
  const { page, context } = phone;
  await addWatchers(context);
  await page.reload();
  const run = await slowDown(await sessionsOf(phone), stage);

  async function time(what: string, sign: Sign, input: () => Promise<unknown>) {
    await page.evaluate(timeNextInput, sign);
    await page.waitForTimeout(PAUSE);
    const { result, extra } = await run(what, () => input().then(() => page.evaluate(() => timing)));
    return { what, seen: result.seen, time: result.time + extra };
  }

  async function timeTap(what: string, target: Locator, sign: Sign) {
    await target
      .and(page.locator(':not(:disabled)'))
      .evaluate((element) => element.scrollIntoView({ block: 'center' }));
    const { x, y, width, height } = (await target.boundingBox())!;
    return time(what, sign, () => page.touchscreen.tap(x + width / 2, y + height / 2));
  }

  await page.locator('h1').waitFor();
  await page.evaluate(() => {
    const bare = Object.assign(document.createElement('button'), { id: 'bare', textContent: '0' });
    bare.addEventListener('click', () => (bare.textContent += '0'));
    document.body.prepend(bare);
  });
  const bare = await timesOf(3, async () => (await timeTap('bare', page.locator('#bare'), { selector: '#bare' })).seen);
  await page.locator('#bare').evaluate((element) => element.remove());
  const about = { limit: LIMIT, beside: `a bare button ${inMs(median(bare))}` };

  return {
    page,
    tap: async (what: string, target: Locator, sign: Sign) =>
      void figures.push({ ...(await timeTap(what, target, sign)), ...about }),
    choose: async (what: string, field: Locator, file: File, sign: Sign) =>
      void figures.push({ ...(await time(what, sign, () => field.setInputFiles(file))), ...about }),
    /** So that one job's sending is not counted in the next. */
    async rest(): Promise<void> {
      while (await page.evaluate(countUnsent)) await page.waitForTimeout(200);
    },
  };
}
