import {
  fillToday,
  firstScreenBytes,
  MOST_FIRST_SCREEN_BYTES,
  proposalOn,
  startButtonOn,
} from '../../e2e/support/first-screen.ts';
import type { Row } from '../table.ts';
import { withPhone } from './with-phone.ts';

const inKb = (bytes: number): string => `${(bytes / 1000).toFixed(1)} kB`;

const rowOf = (screen: string, bytes: number): Row => ({
  what: `scripts for ${screen}, gzipped`,
  new: inKb(bytes),
  target: inKb(MOST_FIRST_SCREEN_BYTES),
  isMet: bytes <= MOST_FIRST_SCREEN_BYTES,
});

export const measure = (): Promise<Row[]> =>
  withPhone({ serviceWorkers: 'block' }, async ({ context, page }, url) => {
    const welcome = await firstScreenBytes(context, url, startButtonOn);
    await fillToday(page, url);
    return [rowOf('Welcome', welcome), rowOf('Today', await firstScreenBytes(context, url, proposalOn))];
  });
