import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { expect } from '@playwright/test';
import { freePort } from '../../test/support/processes.ts';
import { ZONE } from '../support/calendars.ts';
import { SCREEN, type Launch } from './driver.ts';

const WINDOW = fileURLToPath(new URL('webkit-window.py', import.meta.url));

/** A W3C WebDriver command. */
async function command<T>(method: string, url: string, body?: object): Promise<T> {
  const response = await fetch(url, { method, body: JSON.stringify(body), signal: AbortSignal.timeout(60_000) });
  const { value } = (await response.json()) as { value: T };
  if (!response.ok) throw new Error(`WebDriver refused ${JSON.stringify(body)}: ${JSON.stringify(value)}`);
  return value;
}

/** Each window gets a display of its own, since two on one would take the keyboard from each other. */
async function startDisplay() {
  const server = spawn('Xvfb', ['-displayfd', '1', '-nolisten', 'tcp'], { stdio: ['ignore', 'pipe', 'ignore'] });
  const [number] = (await once(server.stdout, 'data')) as [Buffer];
  return { server, name: `:${number.toString().trim()}` };
}

export const launchWebKit: Launch = async ({ profile, downloads }) => {
  const [display, port] = await Promise.all([startDisplay(), freePort()]);
  const server = spawn('WebKitWebDriver', [`--port=${port}`], {
    stdio: 'ignore',
    env: { ...process.env, DISPLAY: display.name, TZ: ZONE },
  });
  const exits = [server, display.server].map((child) => once(child, 'exit'));

  // The window ends with its display.
  async function stop(): Promise<void> {
    for (const child of [server, display.server]) child.kill();
    await Promise.all(exits);
  }

  async function startSession() {
    const root = `http://127.0.0.1:${port}`;
    await expect(() => command('GET', `${root}/status`)).toPass({ timeout: 30_000 });
    const args = [WINDOW, profile, downloads, String(SCREEN.width), String(SCREEN.height)];
    const { sessionId, capabilities } = await command<{ sessionId: string; capabilities: { browserVersion: string } }>(
      'POST',
      `${root}/session`,
      { capabilities: { alwaysMatch: { 'webkitgtk:browserOptions': { binary: '/usr/bin/python3', args } } } },
    );
    return { session: `${root}/session/${sessionId}`, version: `WebKitGTK/${capabilities.browserVersion}` };
  }

  const { session, version } = await startSession().catch(async (error: unknown) => {
    await stop();
    throw error;
  });

  async function act(xpath: string, action: 'click' | 'value', body = {}): Promise<void> {
    const found = await command<Record<string, string>>('POST', `${session}/element`, { using: 'xpath', value: xpath });
    await command('POST', `${session}/element/${Object.values(found)[0]}/${action}`, body);
  }

  return {
    version,
    visit: (url) => command('POST', `${session}/url`, { url }),
    evaluate: (expression) => command('POST', `${session}/execute/sync`, { script: `return ${expression}`, args: [] }),
    click: (xpath) => act(xpath, 'click'),
    type: (xpath, text) => act(xpath, 'value', { text }),
    chooseFile: (xpath, path) => act(xpath, 'value', { text: path }),
    screenshot: async () => Buffer.from(await command<string>('GET', `${session}/screenshot`), 'base64'),
    quit: () => command<void>('DELETE', session).finally(stop),
  };
};
