import * as z from 'zod/mini';

const isServerUrl = (text: string): boolean =>
  /^(nats|tls):\/\/[^/\s]+\/?$/.test(text) && URL.canParse(text) && !/%(?![\da-f]{2})/i.test(text);

const file = (help: string) => z.optional(z.string().check(z.minLength(1))).check(z.describe(help));

/** Apart from the rest of this folder, so that a hub on SQLite loads no NATS code. */
export const natsSettings = {
  nats: z
    .optional(
      z
        .array(
          z
            .string()
            .check(z.refine(isServerUrl, 'Give a server as nats://host:4222 or tls://user:password@host:4222.')),
        )
        .check(z.minLength(1, 'Give at least one server.')),
    )
    .check(z.describe('keep the data in a NATS JetStream cluster, shared with other hubs')),
  natsCredentials: file('a NATS .creds file'),
  natsCa: file('a PEM file of the authority that signed the NATS servers’ certificates'),
  natsCert: file('a PEM file of the certificate that the hub shows to NATS'),
  natsKey: file('a PEM file of that certificate’s key'),
  natsName: z
    .optional(z.string().check(z.regex(/^[a-z][a-z\d]{0,31}$/, 'Give one word of small letters and digits.')))
    .check(z.describe('begins the names of the streams and subjects (default: parley)')),
  natsReplicas: z
    .optional(z.int().check(z.gte(1), z.lte(5)))
    .check(z.describe('copies of each stream, fixed at the first start (default: 3, or 1 on a lone server)')),
  natsPartitions: z
    .optional(z.int().check(z.gte(1), z.lte(256)))
    .check(z.describe('parts that the data is split into, fixed at the first start (default: 8)')),
};

export type NatsSettings = z.output<z.ZodMiniObject<typeof natsSettings>>;
