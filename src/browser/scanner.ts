import { BarcodeDetector, prepareZXingModule } from 'barcode-detector/ponyfill';
import { Html5Qrcode, Html5QrcodeSupportedFormats } from 'html5-qrcode';
import decoderUrl from 'zxing-wasm/reader/zxing_reader.wasm?url';

// html5-qrcode's own decoder misses about half of real camera frames, and it prefers a `BarcodeDetector` where it finds one.
Object.assign(globalThis, { BarcodeDetector });
// Otherwise the decoder is fetched from a CDN.
prepareZXingModule({ overrides: { locateFile: () => decoderUrl } });

const scannerIn = (host: HTMLElement): Html5Qrcode =>
  new Html5Qrcode(host.id, {
    formatsToSupport: [Html5QrcodeSupportedFormats.QR_CODE],
    useBarCodeDetectorIfSupported: true,
    verbose: false,
  });

export interface Camera {
  /** The other cameras, in the order that a lens switch should offer them. */
  otherLenses: string[];
  stop(): Promise<void>;
}

async function openLens(host: HTMLElement, lens: string | undefined, onText: (text: string) => void): Promise<Camera> {
  const scanner = scannerIn(host);
  const choice = lens ? { deviceId: { exact: lens } } : { facingMode: 'environment' };
  const videoConstraints = { ...choice, width: { ideal: 1920 }, height: { ideal: 1080 } };
  await scanner.start(choice, { fps: 15, disableFlip: true, videoConstraints }, onText, undefined);
  const lenses = (await navigator.mediaDevices.enumerateDevices()).filter(({ kind }) => kind === 'videoinput');
  const ids = lenses.map(({ deviceId }) => deviceId);
  const current = ids.indexOf(scanner.getRunningTrackSettings().deviceId ?? '');
  const track = (host.querySelector('video')?.srcObject as MediaStream | undefined)?.getVideoTracks()[0];
  return {
    otherLenses: [...ids.slice(current + 1), ...ids.slice(0, Math.max(current, 0))],
    async stop() {
      try {
        await scanner.stop();
      } catch {
        // It throws once its host has left the page, and the camera must go off all the same.
        track?.stop();
      }
    },
  };
}

/**
 * Starts the first of `lenses` that opens, since phones list some that do not, or else the usual back camera.
 * Frames are sampled at the width that `host` is laid out at, so lay it out wide and scale it down.
 */
export function startCamera(host: HTMLElement, lenses: string[], onText: (text: string) => void): Promise<Camera> {
  const [lens, ...others] = lenses;
  const opening = openLens(host, lens, onText);
  return lens ? opening.catch(() => startCamera(host, others, onText)) : opening;
}

/** Resolves to undefined when the picture holds no readable code. */
export function scanPhoto(host: HTMLElement, photo: File): Promise<string | undefined> {
  return scannerIn(host)
    .scanFile(photo, false)
    .catch(() => undefined);
}
