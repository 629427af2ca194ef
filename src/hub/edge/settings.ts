import ipaddr from 'ipaddr.js';
import * as z from 'zod/mini';

export const MEGABYTE = 1024 ** 2;

const HINT = 'Give a whole number, at least 1.';
const limit = (standard: number) => z._default(z.int(HINT).check(z.gte(1, HINT)), standard);

/** What an operator can change. A caller is one IPv4 address or one IPv6 /64. See docs/hub-limits.md. */
export const limitsSchema = z.strictObject({
  connections: limit(20_000),
  connectionsPerCaller: limit(512),
  connectionsPerDevice: limit(32),
  requestsPerCallerPerMinute: limit(30_000),
  requestsPerDevicePerMinute: limit(12_000),
  /** Calendar feeds and agent cards, which the hub fetches from other servers. */
  fetchesPerDevicePerMinute: limit(60),
  /** Wrong join codes count too. */
  registrationsPerCallerPerHour: limit(60),
  /** To the address of one public agent, where every new key is a new sender. */
  shopMessagesPerCallerPerMinute: limit(300),
  /** Request bodies that are still arriving. A plain peer's largest file takes 22. */
  bodyMegabytes: limit(256),
  bodyMegabytesPerCaller: limit(32),
  addressesPerDevice: limit(10_000),
  addressMegabytesPerDevice: limit(256),
  messagesPerLink: limit(1000),
  messagesPerDevice: limit(10_000),
  messageMegabytesPerLink: limit(16),
  messageMegabytesPerDevice: limit(256),
  /** What one caller may have waiting for one public agent, under any number of keys. */
  messagesPerShopCaller: limit(100),
  messageMegabytesPerShopCaller: limit(2),
  filesPerDevice: limit(200),
  fileMegabytesPerDevice: limit(5 * 1024),
  /** Everything that the hub keeps, files included. */
  storedMegabytes: limit(50 * 1024),
  /** For a request's headers, and then for a device's hello. */
  greetingSeconds: limit(15).check(z.lte(86_400, 'Give at most 86400.')),
  /** For a whole request to arrive, and for an answer that nobody reads. */
  requestSeconds: limit(180).check(z.lte(86_400, 'Give at most 86400.')),
});

export type Limits = z.output<typeof limitsSchema>;

export const DEFAULT_LIMITS: Limits = z.parse(limitsSchema, {});

/** `ipaddr.js` would also read "10" and "10.1" as addresses, which nobody means. */
const isRange = (text: string): boolean =>
  /^(\d+(\.\d+){3}|.*:.*?)(\/\d+)?$/.test(text) && (ipaddr.isValid(text) || ipaddr.isValidCIDR(text));

export const metricsSchema = z.strictObject({
  port: z.int().check(z.gte(0), z.lte(65_535), z.describe('serve Prometheus metrics on this port (default: off)')),
  host: z.optional(z.string().check(z.minLength(1))).check(z.describe('their interface (default: 127.0.0.1)')),
});

/** The proxies whose X-Forwarded-For is believed. */
export const trustedProxiesSchema = z.array(
  z.string().check(
    z.refine((text) => text === 'loopback' || isRange(text), {
      error: 'Give "loopback", an IP address, or a range such as 10.0.0.0/8.',
    }),
  ),
);
