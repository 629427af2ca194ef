import { addressOf, parseAddressUrl } from '../../protocol/address.ts';
import { moveLink, parseMoveLink } from '../../protocol/move-link.ts';
import { links, requireActiveLink } from '../links/link.ts';
import { Refusal } from '../refusal.ts';
import type { Step, View } from '../step.ts';
import { ownMove } from './account.ts';
import { unannounced } from './announce.ts';
import { followPeer, isPeersMove } from './peer-move.ts';

export async function moveNoticeFor(view: View, linkId: string): Promise<string> {
  const link = await requireActiveLink(view, linkId);
  if (link.transport === 'plain') throw new Refusal('unsupported');
  if (await view.read(unannounced)) throw new Refusal('hub-unreachable');
  return moveLink(await ownMove(view, link));
}

/** Resolves to the person's id. A notice that is already known, or older than one that is, changes nothing. */
export async function takeMoveNotice(step: Step, pasted: string): Promise<string> {
  const parsed = parseMoveLink(pasted);
  if (!parsed.ok) throw new Refusal(parsed.code);
  const { move } = parsed;
  const address = parseAddressUrl(move.url)?.address;
  const named = (await step.list(links)).filter(
    ({ transport, peer }) => transport === 'sealed' && addressOf(peer.signingKey) === address,
  );
  const link = named.find(({ state }) => state !== 'declined');
  if (!link) throw new Refusal('move-notice-unknown');
  if (!isPeersMove(link, move)) throw new Refusal('move-notice-damaged');
  await followPeer(step, link, move);
  return link.id;
}
