import type { InviteLink } from '../../protocol/invite.ts';
import { cardRefusal, type CardFacts } from '../../protocol/plain/card-facts.ts';
import { allFinished } from '../all-finished.ts';
import { record } from '../log.ts';
import type { Runtime, Step } from '../step.ts';
import type { Channel } from '../sync/channel.ts';
import { awaitsCard, links, requireLink, sealedPeerOf } from './link.ts';
import { fetchOffer, type SealedOffer } from './offers.ts';
import { turnDown } from './requests.ts';

/** A sealed link's keys do not come from the card, so it can do without one. */
async function cardAt(url: string, channel: Channel): Promise<CardFacts | undefined> {
  const found = await channel.request('lookUpCard', { url });
  return 'card' in found ? found.card : undefined;
}

export async function openSealedInvite(invite: InviteLink, channel: Channel): Promise<SealedOffer | undefined> {
  const offer = await fetchOffer(invite, (url, request) => channel.request('ask', { url, request }));
  const card = offer && (await cardAt(invite.url, channel));
  return offer && { ...offer, card, refusal: cardRefusal(card) };
}

async function takeCard(step: Step, linkId: string, card: CardFacts | undefined): Promise<void> {
  const link = { ...(await requireLink(step, linkId)), card: card ?? null };
  const refused = cardRefusal(card);
  if (!refused || link.state !== 'pending') return step.put(links, link);
  record(step, link, { kind: 'tp.link.request', direction: 'in', refused, unseen: true });
  await turnDown(step, link, refused);
}

/** The hub cannot see where a sealed request is from, so the device asks it for that card. */
export async function checkAskersCards(runtime: Runtime, channel: Channel): Promise<void> {
  const asking = await runtime.view((view) => view.find(links, 'asking'));
  const unchecked = asking.filter(awaitsCard);
  await allFinished(
    unchecked.map(async (link) => {
      const card = await cardAt(sealedPeerOf(link).url, channel);
      await runtime.step('agent', (step) => takeCard(step, link.id, card));
    }),
  );
}
