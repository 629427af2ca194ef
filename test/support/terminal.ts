import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { stripVTControlCharacters } from 'node:util';
import { prepareZXingModule, readBarcodes } from 'zxing-wasm/reader';
import { PARLEY } from './processes.ts';

/** Runs the command on a terminal of util-linux's `script` until it prints `last`, and then presses Ctrl+C. */
export async function shownOnTerminal(args: string[], last: string): Promise<string> {
  const line = [process.execPath, PARLEY, ...args].map((word) => `'${word}'`).join(' ');
  const terminal = spawn('script', ['--quiet', '--command', `exec ${line}`, '/dev/null']);
  let shown = '';
  terminal.stdout.setEncoding('utf8').on('data', (text: string) => {
    if (!shown.includes(last) && (shown + text).includes(last)) terminal.stdin.write('\u0003');
    shown += text;
  });
  await once(terminal, 'close');
  return shown;
}

/** Reads a QR code that is drawn in half blocks, with the decoder that the app uses. */
export async function scanText(shown: string): Promise<string | undefined> {
  const rows = stripVTControlCharacters(shown)
    .split(/\r?\n/)
    .filter((row) => /^[ ▀▄█]{20,}$/.test(row));
  const scale = 4;
  const [width, height] = [(rows[0]?.length ?? 1) * scale, rows.length * 2 * scale + 1];
  const data = new Uint8ClampedArray(width * height * 4).map((_, index) => {
    const [x, y] = [Math.floor(((index >> 2) % width) / scale), Math.floor((index >> 2) / width / scale)];
    const isDark = ['█', y % 2 ? '▄' : '▀'].includes(rows[y >> 1]?.[x] ?? ' ');
    return isDark && index % 4 < 3 ? 0 : 255;
  });
  const wasmBinary = new Uint8Array(readFileSync('node_modules/zxing-wasm/dist/reader/zxing_reader.wasm')).buffer;
  prepareZXingModule({ overrides: { wasmBinary } });
  return (await readBarcodes({ data, width, height, colorSpace: 'srgb' }, { tryInvert: false }))[0]?.text;
}
