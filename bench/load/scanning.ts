import type { Page } from '@playwright/test';
import { start } from '../../e2e/support/steps.ts';
import { addressUrl } from '../../src/protocol/address.ts';
import { inviteLink, newInviteSecret } from '../../src/protocol/invite.ts';
import type { Row } from '../table.ts';
import { drawFrame, framesFrom, TROUBLES, type Frame } from './frames.ts';
import { withPhone } from './with-phone.ts';

const [COUNT, LEAST_SHARE] = [180, 0.98];
/** The frames' difficulty was set on other seeds. */
const SEED = Number(process.env.SEED ?? 77_031_415);

declare const paint: typeof drawFrame;
declare const camera: HTMLCanvasElement;
declare const Html5Qrcode: typeof import('html5-qrcode').Html5Qrcode;

function inviteFrom(random: () => number): string {
  const code = () => newInviteSecret((length) => Uint8Array.from({ length }, () => 256 * random()));
  return inviteLink(addressUrl('https://parley.example', code()), code());
}

/** Runs in the page. Both scanners get this canvas as their camera. */
function fitCamera(): void {
  const canvas = Object.assign(document.createElement('canvas'), { width: 1280, height: 720 });
  const context = canvas.getContext('2d', { willReadFrequently: true });
  Object.assign(globalThis, { camera: canvas });
  // A canvas sends a picture only when it is drawn on.
  setInterval(() => context?.drawImage(canvas, 0, 0, 1, 1, 0, 0, 1, 1), 30);
  navigator.mediaDevices.getUserMedia = async () => canvas.captureStream();
}

/** Runs in the page: whether the Scan screen, given one look at the frame, goes on to that invite. */
async function readByApp(frame: Frame): Promise<boolean> {
  const pause = () => new Promise((done) => setTimeout(done, 10));
  while (document.querySelector('video')) {
    history.pushState(null, '', '/people');
    await pause();
  }
  paint(camera, frame);
  // It asks for its next look only after a miss. The decoder is the app's own, and is only watched.
  const decoder = (globalThis as { BarcodeDetector?: { prototype: { detect: (image: unknown) => unknown } } })
    .BarcodeDetector?.prototype;
  if (!decoder) throw new Error('The Scan screen has set no decoder.');
  const { detect } = decoder;
  let looks = 0;
  decoder.detect = function (image) {
    return ++looks === 1 ? detect.call(this, image) : Promise.resolve([]);
  };
  history.pushState(null, '', '/scan');
  const isOver = () => looks > 1 || location.pathname !== '/scan';
  while (!isOver()) await pause();
  decoder.detect = detect;
  return decodeURIComponent(location.hash.slice(1)) === frame.text;
}

/** Runs in the page: html5-qrcode's own decoder on the frame at full size, which is more than its viewfinder gives it. */
async function readByStock(frame: Frame): Promise<boolean> {
  paint(camera, frame);
  const picture = await new Promise<Blob | null>((done) => camera.toBlob(done, 'image/jpeg', 1));
  const scanner = new Html5Qrcode('root', {
    formatsToSupport: [0],
    useBarCodeDetectorIfSupported: false,
    verbose: false,
  });
  return (await scanner.scanFile(new File([picture ?? ''], 'frame'), false).catch(() => '')) === frame.text;
}

async function readAmong(frames: Frame[], page: Page, read: typeof readByApp): Promise<Frame[]> {
  const found: Frame[] = [];
  for (const frame of frames) if (await page.evaluate(read, frame)) found.push(frame);
  return found;
}

export const measure = (): Promise<Row[]> =>
  withPhone({ bypassCSP: true }, async ({ context, page }, url) => {
    await start(page, 'Anna');
    // Each invite that is read would be looked up, and these lead nowhere.
    await context.routeWebSocket(/./, (socket) => socket.close());
    const frames = framesFrom(SEED, Number(process.env.FRAMES ?? COUNT), inviteFrom);
    await context.addInitScript(`globalThis.paint = ${drawFrame.toString()}; (${fitCamera.toString()})()`);
    await page.goto(`${url}/scan`);
    await page.locator('video').waitFor();
    const ours = await readAmong(frames, page, readByApp);
    await page.goto(`${url}/https.txt`);
    await page.evaluate(() => document.body.append(Object.assign(document.createElement('div'), { id: 'root' })));
    await page.addScriptTag({ path: 'node_modules/html5-qrcode/html5-qrcode.min.js' });
    const stock = await readAmong(frames, page, readByStock);

    function rowOf(what: string, isCounted: (frame: Frame) => boolean): Row {
      const [read = 0, byStock = 0, all = 0] = [ours, stock, frames].map((some) => some.filter(isCounted).length);
      const share = (count: number) => `${count} of ${all}, ${((100 * count) / all).toFixed(1)}%`;
      return { what, new: share(read), beside: `stock html5-qrcode ${share(byStock)}` };
    }
    return [
      { ...rowOf('frames read', () => true), target: '98%', isMet: ours.length >= LEAST_SHARE * frames.length },
      ...TROUBLES.map((kind) => rowOf(`  ${kind}`, ({ trouble }) => trouble === kind)),
    ];
  });
