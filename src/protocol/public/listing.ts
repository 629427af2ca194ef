import * as z from 'zod/mini';
import { DAY } from '../../time/units.ts';
import { API_PATH } from '../device-http.ts';
import { text } from '../fields.ts';

/** A PUT here, with one listing as JSON on each line, replaces the catalogue of the agent that signs the request. */
export const cataloguePath = (agentName: string): string => `${API_PATH}/agents/${agentName}/listings`;

/** A hub forgets a catalogue that is not published again, so a shop that has closed leaves the results. */
export const CATALOGUE_LIFETIME = 28 * DAY;

export const LISTING_LIMITS = {
  perCatalogue: 100_000,
  fileBytes: 32 * 1024 ** 2,
  /** As it is published, where each line repeats the names of the fields. */
  catalogueBytes: 64 * 1024 ** 2,
  id: 64,
  name: 200,
  description: 4000,
  /** Ten billion roubles. */
  priceKopecks: 10 ** 12,
  photos: 12,
  photo: 500,
  details: 40,
  detailName: 80,
  detailValue: 500,
} as const;

const filled = (most: number) => text(most).check(z.minLength(1));

export const listingId = filled(LISTING_LIMITS.id);
export const listingName = filled(LISTING_LIMITS.name);

/** Null means that the price is given on request. */
export const priceKopecks = z.nullable(z.int().check(z.gte(0), z.lte(LISTING_LIMITS.priceKopecks)));

export const listingSchema = z.object({
  id: listingId,
  name: listingName,
  description: text(LISTING_LIMITS.description),
  priceKopecks,
  available: z.boolean(),
  /** The file's other columns, by their headings. */
  details: z
    .record(filled(LISTING_LIMITS.detailName), text(LISTING_LIMITS.detailValue))
    .check(z.refine((details) => Object.keys(details).length <= LISTING_LIMITS.details)),
  /** As the shop wrote them: web addresses, or paths of files. */
  photos: z.array(filled(LISTING_LIMITS.photo)).check(z.maxLength(LISTING_LIMITS.photos)),
});

export type Listing = z.output<typeof listingSchema>;
