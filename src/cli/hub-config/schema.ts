import { homedir } from 'node:os';
import * as z from 'zod/mini';
import { hubConfigSchema } from '../../hub/config.ts';
import { isPushSubject } from '../../hub/push/vapid.ts';
import { originOf, ORIGIN_HINT } from '../arguments.ts';

const text = z.string().check(z.trim(), z.minLength(1, 'It is empty.'));
const wholeNumber = (least: number, most: number) => {
  const hint = `Give a whole number from ${least} to ${most}.`;
  return z.int(hint).check(z.gte(least, hint), z.lte(most, hint));
};

/** A shell expands `~`, and a file or a unit does not. */
const folder = text.check(z.overwrite((path) => path.replace(/^~(?=[/\\])/, () => homedir())));
const origin = z.pipe(text.check(z.refine((url) => originOf(url) !== undefined, ORIGIN_HINT)), z.transform(originOf));
/** It stands in a link as it is. */
const joinCode = text.check(z.regex(/^[\w.~+/=-]{1,200}$/, 'Give up to 200 Latin letters, digits and dashes.'));
const hostAndPort = text.check(z.regex(/^[^\s/]+:\d{1,5}$/, 'Give a host and its port, as 127.0.0.1:8788.'));
const pushSubject = text.check(
  z.refine(isPushSubject, 'Give a public address, as mailto:you@example.org or https://example.org.'),
);

/** Every setting of a hub: those of the process here, and those of its features from `hubConfigSchema`. */
export const settingsSchema = z.strictObject({
  url: z.optional(origin).check(z.describe('the public address')),
  port: z._default(wholeNumber(0, 65_535), 8787).check(z.describe('the port')),
  host: z._default(text, '127.0.0.1').check(z.describe('the interface')),
  data: z._default(folder, 'data').check(z.describe('the data folder')),
  joinCode: z.optional(joinCode).check(z.describe('what new devices need (default: made at first start)')),
  openRegistration: z._default(z.boolean(), false).check(z.describe('let anyone register a device')),
  pushSubject: z.optional(pushSubject).check(z.describe('how push services reach you (default: --url)')),
  allowHost: z._default(z.array(hostAndPort), []).check(z.describe('a private or plain-HTTP address to allow')),
  logLevel: z._default(z.enum(['debug', 'info', 'warn', 'error', 'silent']), 'info').check(z.describe('what to log')),
  ...hubConfigSchema.shape,
});

export type Settings = z.output<typeof settingsSchema>;
