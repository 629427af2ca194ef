import * as z from 'zod/mini';

/** Takes any body of up to a file's chunk, to show that the proxy lets one through. */
export const CHECKUP_PATH = '/api/v1/checkup';

/** What a hub tells `parley doctor`: only what its phones, or the caller, know anyway. */
export const checkupSchema = z.object({
  url: z.string(),
  time: z.number(),
  bytes: z.number(),
  hasPushSubject: z.boolean(),
  /** Whether the request named its caller in X-Forwarded-For. */
  isForwarded: z.boolean(),
});

export type Checkup = z.output<typeof checkupSchema>;
