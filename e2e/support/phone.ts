import { join } from 'node:path';
import { chromium, type BrowserContext, type Locator, type Page } from '@playwright/test';
import { findChromium } from '../../scripts/chromium.mjs';
import { scratchFolder } from '../../test/support/processes.ts';

export type PhoneOptions = NonNullable<Parameters<typeof chromium.launchPersistentContext>[1]>;

export interface Phone {
  page: Page;
  context: BrowserContext;
  /** Uncaught errors and Content-Security-Policy violations, over all its runs. */
  faults: string[];
  /** Puts a picture of `element`, as its own screen draws it, in front of this phone's camera. */
  pointCameraAt(element: Locator): Promise<void>;
  close(): Promise<void>;
  /** Starts the browser again, on the same profile. */
  reopen(url: string, options?: PhoneOptions): Promise<void>;
}

const PHONE: PhoneOptions = {
  viewport: { width: 390, height: 844 },
  isMobile: true,
  hasTouch: true,
  locale: 'en-GB',
  timezoneId: 'Europe/Berlin',
  permissions: ['clipboard-read', 'clipboard-write'],
};

/** A browser with a profile of its own, at phone size, with a camera that shows a file. */
export async function openPhone(
  url: string,
  { args = [], profile = scratchFolder(), ...overrides }: PhoneOptions & { profile?: string } = {},
): Promise<Phone> {
  const camera = join(scratchFolder(), 'camera.mjpeg');
  const faults: string[] = [];
  const executablePath = findChromium();

  async function launch(address: string, more?: PhoneOptions) {
    const context = await chromium.launchPersistentContext(profile, {
      ...(executablePath ? { executablePath } : { channel: 'chromium' }),
      ...PHONE,
      ...overrides,
      ...more,
      args: [
        '--use-fake-ui-for-media-stream',
        '--use-fake-device-for-media-stream',
        `--use-file-for-fake-video-capture=${camera}`,
        '--disable-gpu',
        ...args,
      ],
    });
    context.setDefaultTimeout(20_000);
    context.on('weberror', (error) => faults.push(String(error.error())));
    context.on(
      'console',
      (message) => message.text().includes('Content Security Policy') && faults.push(message.text()),
    );
    const page = context.pages()[0] ?? (await context.newPage());
    await page.goto(address);
    return { context, page };
  }

  const phone: Phone = {
    ...(await launch(url)),
    faults,
    async pointCameraAt(element) {
      await element.scrollIntoViewIfNeeded();
      const { x = 0, y = 0, width = 0 } = (await element.boundingBox()) ?? {};
      // The fake camera shows only black for a picture with an odd side.
      const side = 16 * Math.ceil(width / 16);
      const clip = { x: Math.round(x), y: Math.round(y), width: side, height: side };
      await element.page().screenshot({ path: camera, type: 'jpeg', clip });
    },
    close: () => phone.context.close(),
    reopen: async (address, more) => void Object.assign(phone, await launch(address, more)),
  };
  return phone;
}
