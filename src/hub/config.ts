import * as z from 'zod/mini';
import { operatorSchema } from './operator.ts';
import { natsSettings } from './storage/nats/settings.ts';
import { directoryConfigSchema } from './directory/config.ts';
import { limitsSchema, metricsSchema, trustedProxiesSchema } from './edge/settings.ts';
import { searchConfigSchema } from './search/config.ts';

/** The settings of features. Each also becomes a flag and a variable, and `z.describe` puts it in the help. */
export const hubConfigSchema = z.strictObject({
  operator: z.optional(operatorSchema),
  directory: z.optional(directoryConfigSchema),
  search: z.prefault(searchConfigSchema, {}),
  limits: z.optional(limitsSchema),
  trustProxy: z.optional(trustedProxiesSchema).check(z.describe('a proxy whose X-Forwarded-For is believed')),
  metrics: z.optional(metricsSchema),
  taskRetentionDays: z.optional(z.int().check(z.gte(1), z.lte(365))),
  ...natsSettings,
});

export type HubConfig = z.output<typeof hubConfigSchema>;
export type HubConfigInput = z.input<typeof hubConfigSchema>;
