import * as z from 'zod/mini';
import { jsonIn } from '../device-http.ts';
import * as field from '../fields.ts';
import { contact, webUrl } from '../ru-profile.ts';
import { LISTING_LIMITS, listingId, listingSchema, type Listing } from './listing.ts';

export const COMMERCE_EXTENSION = 'urn:parley:ext:commerce:v1';

/** Among the files of an agent's page. */
export const CONTACTS_FILE = 'contacts.json';

/** How people reach the shop. */
export const contactFields = {
  email: z.optional(contact),
  phone: z.optional(z.string().check(z.regex(/^\+?[\d ()-]{3,30}$/, 'Give digits, as +7 900 000-00-00'))),
  website: z.optional(webUrl),
  address: z.optional(field.text(300)),
  hours: z.optional(field.text(100)),
};

export const contactsSchema = z.object(contactFields);

export const offerRequestSchema = z.object({ kind: z.literal('aip.commerce.offer.request'), item_id: listingId });

const { name, description, priceKopecks, available, details } = listingSchema.shape;

export const offerSchema = z.object({
  kind: z.literal('aip.commerce.offer'),
  item_id: listingId,
  name,
  description,
  /** Null for a price on request. */
  price_kopecks: priceKopecks,
  available,
  details,
  photos: z.array(webUrl).check(z.maxLength(LISTING_LIMITS.photos)),
  contacts: contactsSchema,
});

export type Contacts = z.output<typeof contactsSchema>;
export type ItemOffer = z.output<typeof offerSchema>;

export const contactsIn = (files: Record<string, string>): Contacts =>
  jsonIn(files[CONTACTS_FILE] ?? '', contactsSchema) ?? {};

/** For a listing whose photos are all web addresses. */
export const offerOf = ({ id, priceKopecks: price, ...listing }: Listing, contacts: Contacts): ItemOffer => ({
  kind: 'aip.commerce.offer',
  item_id: id,
  ...listing,
  price_kopecks: price,
  contacts,
});
