import * as z from 'zod/mini';
import { SEARCH_LIMITS } from '../../protocol/public/search.ts';

const ORIGIN = /^https?:\/\/[^\s/?#@]+\/?$/i;

const peer = z.string().check(
  z.maxLength(200),
  z.refine((url) => ORIGIN.test(url) && URL.canParse(url), 'must be the address of a hub, as https://hub.example'),
);

export const searchConfigSchema = z.strictObject({
  model: z
    .optional(z.string().check(z.minLength(1)))
    .check(
      z.describe('the embedding model, by its name on the model hub or as a folder; without one, search is by words'),
    ),
  runtime: z
    .optional(z.string().check(z.minLength(1)))
    .check(z.describe('the folder where @huggingface/transformers was installed, if not beside Parley')),
  k: z
    ._default(z.number().check(z.gte(0), z.lte(1000)), 2)
    .check(z.describe('the constant of rank fusion; a higher one lets trust outweigh relevance')),
  minSimilarity: z
    ._default(z.number().check(z.gte(0), z.lte(1)), 0.2)
    .check(z.describe('the cosine below which a listing does not match by meaning')),
  peers: z
    ._default(z.array(peer).check(z.maxLength(SEARCH_LIMITS.peers)), [])
    .check(z.describe('other hubs whose listings are searched too')),
  perCallerPerMinute: z
    ._default(z.int().check(z.gte(1)), 600)
    .check(z.describe('searches from one address, which may be a peer hub')),
  peerTimeoutMs: z
    ._default(z.int().check(z.gte(50), z.lte(30_000)), 1000)
    .check(z.describe('how long a peer has to answer; half as long once there are other results')),
});

export type SearchConfig = z.output<typeof searchConfigSchema>;
