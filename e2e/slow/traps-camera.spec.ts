import { chromium, type Page } from '@playwright/test';
import { findChromium } from '../../scripts/chromium.mjs';
import { commandLinePerson } from '../../test/support/processes.ts';
import { setHidden } from '../support/device.ts';
import { expect, test } from '../support/fixtures.ts';
import { button, goTo, heading, link, start } from '../support/steps.ts';

/** Resolves to a function that lists the cameras that are on. A camera named in `busy` cannot be opened. */
async function watchCameras(page: Page, busy?: string): Promise<() => Promise<string[]>> {
  const tracks = await page.evaluateHandle((busyLabel) => {
    const opened: MediaStreamTrack[] = [];
    const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
    navigator.mediaDevices.getUserMedia = async (constraints) => {
      const stream = await open(constraints);
      const [track] = stream.getTracks();
      if (track) opened.push(track);
      if (track?.label !== busyLabel) return stream;
      track?.stop();
      throw new DOMException('Could not start video source', 'NotReadableError');
    };
    return opened;
  }, busy);
  return () =>
    tracks.evaluate((all) => all.filter(({ readyState }) => readyState === 'live').map(({ label }) => label));
}

/** The grey levels along a picture's diagonal, which crosses the quiet zone and then a finder pattern. */
const diagonalOf = (page: Page, png: Buffer): Promise<number[]> =>
  page.evaluate(
    async (bytes) => {
      const picture = await createImageBitmap(new Blob([Uint8Array.from(bytes)]));
      const canvas = new OffscreenCanvas(picture.width, picture.height).getContext('2d');
      canvas?.drawImage(picture, 0, 0);
      return Array.from({ length: picture.width }, (_, at) => canvas?.getImageData(at, at, 1, 1).data[1] ?? NaN);
    },
    [...png],
  );

test('in the dark theme the code is black on white with a quiet zone, and keeps the screen awake', async ({
  stage,
}) => {
  const { page } = await stage.phone((await stage.hub()).url, { colorScheme: 'dark' });
  // A headless browser has no screen to keep awake. Like a real lock, this one is dropped when the page is hidden.
  const locks = await page.evaluateHandle(() => {
    const held = new Set<unknown>();
    document.addEventListener('visibilitychange', () => document.hidden && held.clear());
    navigator.wakeLock.request = async () => {
      const lock = { release: async () => void held.delete(lock) };
      held.add(lock);
      return lock as WakeLockSentinel;
    };
    return held;
  });
  const locksHeld = () => locks.evaluate(({ size }) => size);
  await start(page, 'Anna');
  await button(page, 'Invite').click();

  const diagonal = await diagonalOf(page, await page.getByRole('img', { name: 'Invite QR code' }).screenshot());
  // The rounded corners show the dark page behind.
  const ROUNDING = 8;
  const inside = diagonal.slice(ROUNDING, -ROUNDING);
  expect(diagonal[0]).toBeLessThan(64);
  expect(new Set(inside)).toEqual(new Set([255, 0]));
  const firstBlack = inside.indexOf(0);
  const moduleWidth = inside.indexOf(255, firstBlack) - firstBlack;
  expect(Math.round((ROUNDING + firstBlack) / (moduleWidth - 0.5))).toBeGreaterThanOrEqual(4);

  await expect.poll(locksHeld).toBe(1);
  await setHidden(page, true);
  await setHidden(page, false);
  await expect.poll(locksHeld).toBe(1);
  await goTo(page, 'Today');
  await expect.poll(locksHeld).toBe(0);
});

test('the camera goes off while the app is hidden, and scans again when it is back', async ({ stage }) => {
  const hub = await stage.hub();
  const [{ page: anna }, boris] = await Promise.all([stage.phone(hub.url), stage.phone(hub.url)]);
  const { page } = boris;
  await Promise.all([start(anna, 'Anna'), start(page, 'Boris')]);
  const camerasOn = await watchCameras(page);
  await boris.pointCameraAt(anna.locator('.empty'));
  await link(page, 'Scan').click();
  await expect.poll(camerasOn).toHaveLength(1);
  await setHidden(page, true);
  await expect.poll(camerasOn).toEqual([]);

  await button(anna, 'Invite').click();
  await boris.pointCameraAt(anna.getByRole('img', { name: 'Invite QR code' }));
  await setHidden(page, false);
  await expect(heading(page, 'Anna invites you')).toBeVisible();
  await expect.poll(camerasOn).toEqual([]);
});

test('the lens switch goes round the cameras, and past one that will not open', async ({ stage }) => {
  const hub = await stage.hub();
  // The usual phone has one camera, which shows a file.
  const browser = await chromium.launch({
    executablePath: findChromium() ?? chromium.executablePath(),
    args: ['--use-fake-ui-for-media-stream', '--use-fake-device-for-media-stream=device-count=4', '--disable-gpu'],
  });
  try {
    const page = await browser.newPage({ locale: 'en-GB' });
    page.setDefaultTimeout(20_000);
    await page.goto(hub.url);
    await start(page, 'Boris');
    const camerasOn = await watchCameras(page, 'fake_device_1');
    await link(page, 'Scan').click();
    for (const lens of ['fake_device_0', 'fake_device_2', 'fake_device_3']) {
      await expect.poll(camerasOn).toEqual([lens]);
      await button(page, 'Switch camera').click();
    }
    await expect.poll(camerasOn).toEqual(['fake_device_0']);
  } finally {
    await browser.close();
  }
});

test('a refused camera is explained, and pasting still works', async ({ stage }) => {
  const hub = await stage.hub();
  const [{ page }, anna] = await Promise.all([
    stage.phone(hub.url, { args: ['--use-fake-ui-for-media-stream=deny'] }),
    commandLinePerson(hub.url, 'Anna'),
  ]);
  await start(page, 'Boris');
  await link(page, 'Scan').click();
  await expect(page.getByText('The camera is off or not allowed')).toBeVisible();
  await expect(page.getByText('Use a photo', { exact: true })).toBeVisible();
  await page.getByLabel('Or paste the invite link').fill((await anna.run<{ link: string }>('invite')).link);
  await expect(heading(page, 'Anna invites you')).toBeVisible();
});
