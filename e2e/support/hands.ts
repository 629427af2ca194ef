import type { Locator } from '@playwright/test';
import { chooseFile, press, tabTo } from './keyboard.ts';

/** A way to work the app, so that one test can be done by keyboard and by touch. */
export interface Hands {
  activate(control: Locator): Promise<void>;
  tick(box: Locator): Promise<void>;
  /** Replaces what the field holds. */
  type(field: Locator, text: string): Promise<void>;
  choose(field: Locator, name: string, contents: Buffer): Promise<void>;
}

const PATIENT = { timeout: 60_000 };

async function replaceText(field: Locator, text: string): Promise<void> {
  await field.page().keyboard.press('ControlOrMeta+A');
  await field.page().keyboard.insertText(text);
}

/** A hidden input is tapped by its label. */
async function tap(control: Locator): Promise<void> {
  const isHidden = await control.evaluate((element) => element.matches('.unseen'), undefined, PATIENT);
  await (isHidden ? control.locator('..') : control).tap(PATIENT);
}

export const HANDS = {
  keyboard: {
    activate: press,
    tick: (box) => press(box, 'Space'),
    async type(field, text) {
      await tabTo(field);
      await replaceText(field, text);
    },
    choose: chooseFile,
  },
  touch: {
    activate: tap,
    tick: tap,
    async type(field, text) {
      await tap(field);
      await replaceText(field, text);
    },
    async choose(field, name, buffer) {
      const [chooser] = await Promise.all([field.page().waitForEvent('filechooser'), tap(field)]);
      await chooser.setFiles({ name, mimeType: 'application/octet-stream', buffer });
    },
  },
} satisfies Record<string, Hands>;
