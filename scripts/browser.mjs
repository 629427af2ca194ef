// Installs a Chromium for the browser tests, unless there is one already.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { findChromium } from './chromium.mjs';

function run(command) {
  execSync(command, { stdio: 'inherit' });
}

if (!findChromium()) {
  const mayUseApt = process.getuid?.() === 0 && existsSync('/etc/debian_version') && !existsSync('/etc/lsb-release');
  // Ubuntu's package is only a pointer to a snap, so there Playwright's build serves.
  run(mayUseApt ? 'apt-get update && apt-get install -y chromium' : 'npx playwright install --no-shell chromium');
}
