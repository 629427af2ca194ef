import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Locator, Page } from '@playwright/test';
import { scratchFolder, type CommandLinePerson } from '../../test/support/processes.ts';
import { button } from './steps.ts';

export const MB = 1024 ** 2;

export interface Chosen {
  name: string;
  mimeType: string;
  buffer: Buffer;
}

/** On a person's page. */
export const chooseFile = (page: Page, file: Chosen | string): Promise<void> =>
  page.getByLabel('Send a file').setInputFiles(file);

export const offerOf = (page: Page, name: string): Locator =>
  page.getByRole('article', { name: /offers a file/ }).filter({ hasText: name });

export async function fileOnDisk(name: string, contents: Buffer | string): Promise<string> {
  const path = join(scratchFolder(), name);
  await writeFile(path, contents);
  return path;
}

export const sendByCommand = async (from: CommandLinePerson, to: string, name: string, contents: Buffer | string) =>
  from.run('send', to, await fileOnDisk(name, contents));

/** On a received file's page. */
export async function save(page: Page): Promise<{ name: string; bytes: Buffer }> {
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Save').click()]);
  return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) };
}

/** How many files, whole or not, the app holds on the device. */
export const filesOnDevice = (page: Page): Promise<number> =>
  page.evaluate(async () => {
    const folder = await (await navigator.storage.getDirectory()).getDirectoryHandle('files', { create: true });
    let count = 0;
    for await (const _ of folder as unknown as AsyncIterable<unknown>) count++;
    return count;
  });

export const serviceWorkerReady = (page: Page): Promise<unknown> =>
  page.waitForFunction(() => navigator.serviceWorker.controller?.state === 'activated');

/** Does what Android does with the manifest's share target: it opens the app with a form posted from outside. */
export async function shareFromAnotherApp(page: Page, files: Chosen[]): Promise<void> {
  await serviceWorkerReady(page);
  const manifestUrl = new URL('/manifest.webmanifest', page.url()).href;
  const { share_target: target } = (await (await fetch(manifestUrl)).json()) as {
    share_target: { action: string; method: string; enctype: string; params: { files: { name: string }[] } };
  };
  await page.goto('data:text/html;charset=utf-8,');
  await page.setContent(
    `<form action="${new URL(target.action, manifestUrl).href}" method="${target.method}" enctype="${target.enctype}">
      <input type="file" multiple name="${target.params.files[0]?.name}"><button>Share</button>
    </form>`,
  );
  await page.locator('input').setInputFiles(files);
  await button(page, 'Share').click();
}
