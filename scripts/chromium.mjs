import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];

/**
 * The browser for tests: `PARLEY_CHROMIUM`, or one on PATH. Undefined means Playwright's own.
 * @returns {string | undefined}
 */
export function findChromium() {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return (
    process.env.PARLEY_CHROMIUM || NAMES.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync)
  );
}
