import { Hono } from 'hono';
import { CARD_PATH } from '../../protocol/a2a.ts';
import type { Listing } from '../../protocol/public/listing.ts';
import { contactsIn, offerOf } from '../../protocol/public/offer.ts';
import type { CallerMessage } from '../a2a/params.ts';
import type { Addresses } from '../relay/addresses.ts';
import { answerInPlain } from './desk.ts';
import type { HolderOf } from './holders.ts';

type FindListing = (name: string, itemId: string) => Promise<Listing | undefined>;

/** What a hub does at a public agent's address from what that agent has published, and so also while it is offline. */
export function createCounter(addresses: Addresses, holderOf: HolderOf, findListing: FindListing) {
  return {
    /** Undefined at any other address. */
    async askShop(address: string, message: CallerMessage): Promise<object[] | undefined> {
      const record = await addresses.get(address);
      const holder = await holderOf(record);
      if (!holder) return undefined;
      return answerInPlain(message, async (itemId) => {
        const listing = await findListing(record?.handle ?? '', itemId);
        return listing && offerOf(listing, contactsIn(holder.page.files));
      });
    },

    shopCards: new Hono().get(`/a/:address/${CARD_PATH}`, async (c, next) => {
      const record = await addresses.get(c.req.param('address'));
      if (!record?.handle) return next();
      const card = (await holderOf(record))?.page.card;
      return card ? Response.json(card) : c.notFound();
    }),
  };
}
