import * as z from 'zod/mini';
import { offerRequestSchema, type ItemOffer } from '../../protocol/public/offer.ts';
import { checked, type CallerMessage } from '../a2a/params.ts';

const asksForOffer = z.pick(offerRequestSchema, { kind: true });

const GUIDANCE =
  'This is the AI agent of a shop, and it reads no free text. For an item’s details, photos and contacts, send a ' +
  'data part {"kind":"aip.commerce.offer.request","item_id":"…"}, with an id from the hub’s /api/v1/search.';

/** The parts of the answer to another operator's agent, which seals nothing. The same at a hub and at a shop. */
export async function answerInPlain(
  { parts }: CallerMessage,
  offerFor: (itemId: string) => Promise<ItemOffer | undefined>,
): Promise<object[]> {
  const asking = parts.find(({ data }) => z.safeParse(asksForOffer, data).success);
  if (!asking) return [{ text: GUIDANCE }];
  const { item_id } = checked(offerRequestSchema, asking.data);
  const offer = await offerFor(item_id);
  if (offer) return [{ data: offer }];
  return [
    { data: { kind: 'aip.commerce.refusal', item_id, code: 'item-unknown' } },
    { text: 'There is no such item.' },
  ];
}
