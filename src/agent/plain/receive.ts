import { linkIdOf } from '../../protocol/address.ts';
import { toBase32 } from '../../protocol/bytes.ts';
import type { Mail } from '../../protocol/device-api.ts';
import { parseMessage, type Message, type MessageOf } from '../../protocol/messages.ts';
import { cardRefusal } from '../../protocol/plain/card-facts.ts';
import type { PlainNews } from '../../protocol/plain/device.ts';
import { openNews } from '../../protocol/plain/news.ts';
import { commonScopes } from '../../protocol/scopes.ts';
import { GRACE_AFTER_END } from '../arrival/notices.ts';
import { ruleFor } from '../kinds.ts';
import { invites } from '../links/invites.ts';
import { addressKeys } from '../links/keys.ts';
import { awaitsAnswer, linkAt, links, pendingLink, type PlainLink } from '../links/link.ts';
import { namesInvite, takeRequest } from '../links/requests.ts';
import { describe, record } from '../log.ts';
import { comingWith } from '../meetings/meeting.ts';
import { outbox, settle } from '../outbox/outbox.ts';
import { hasSeen, markSeen } from '../outbox/receipts.ts';
import { recordSheetRead, takeMessage } from '../receive.ts';
import { isRefusalCode, type RefusalCode } from '../refusal.ts';
import type { Step } from '../step.ts';

type PlainMail = Extract<Mail, { type: 'plain' }>;

const codeOf = (code: string | undefined): RefusalCode | undefined =>
  code === undefined || isRefusalCode(code) ? code : 'peer-refused';

/** The secret is checked again here, so a hub cannot ask to link unless someone has given it the invite. */
async function receiveRequest(step: Step, mail: PlainMail, { request, refused }: PlainNews): Promise<void> {
  const { id, address, receivedAt } = mail;
  const invite = await step.get(invites, address);
  if (!request || !invite || !namesInvite(request.invite, invite)) return;
  const { from, scopes } = request;
  const link = pendingLink(
    {
      id: linkIdOf(address, id),
      role: 'inviter',
      address,
      transport: 'plain',
      peer: { endpoint: from?.endpoint, linkId: `lk_${toBase32(step.random(16))}` },
      card: from?.card,
      name: request.displayName,
      purpose: request.purpose,
      asked: commonScopes(scopes, invite.scopes),
    },
    step.now,
  );
  await takeRequest(step, link, invite, {
    id,
    receivedAt,
    scopes,
    refused: codeOf(refused) ?? cardRefusal(from?.card),
  });
}

/** The draft's notice names a place and no meeting, so it is taken to mean the nearest one, at that place if any is. */
async function withMeeting(step: Step, notice: MessageOf<'tp.arrival.notice'>): Promise<Message> {
  const recent = await comingWith({ ...step, now: Math.min(step.now, notice.at) - GRACE_AFTER_END }, notice.linkId);
  const standing = recent.flatMap(({ guest: { meetingId, agreed, cancelled } }) =>
    agreed && !cancelled ? [{ meetingId, ...agreed }] : [],
  );
  const there = standing.filter(({ place }) => place === notice.placeRef);
  const distance = ({ slot }: (typeof standing)[number]) => Math.abs(slot[0] - notice.at);
  const [nearest] = (there.length > 0 ? there : standing).toSorted((a, b) => distance(a) - distance(b));
  return nearest ? { ...notice, meetingId: nearest.meetingId, version: nearest.version } : notice;
}

async function takeCallNews(step: Step, link: PlainLink, { call, linkId }: PlainNews): Promise<PlainLink> {
  if (!call) return link;
  const entry = await step.get(outbox, call.id);
  if (entry?.linkId === link.id && call.delivery !== 'at-hub') await settle(step, entry, call.delivery);
  // A call that was only withdrawn says nothing of the peer's health.
  const problem = codeOf(call.problem) ?? (call.delivery === 'dropped' ? link.peer.problem : undefined);
  const changed = { ...link, peer: { ...link.peer, problem, linkId: awaitsAnswer(link) ? linkId : link.peer.linkId } };
  step.put(links, changed);
  return changed;
}

/** The hub has put the peer's words in the form of a sealed link's, and the same rules judge them. */
export async function receivePlain(step: Step, mail: PlainMail): Promise<void> {
  const keys = await step.get(addressKeys, mail.address);
  const news = keys && (await openNews(mail, keys.sealing));
  const known = await linkAt(step, mail.address);
  if (news?.request && known?.state !== 'revoked') return receiveRequest(step, mail, news);
  // A hub can make up plain news, so none of it may touch a sealed link.
  if (!news || known?.transport !== 'plain' || (await hasSeen(step, known, mail.id))) return;
  const link = await takeCallNews(step, known, news);
  if (link.state === 'revoked') return;
  markSeen(step, link, mail.id);
  const parsed = parseMessage(news.message);
  if (!parsed.ok || !('linkId' in parsed.message)) return;
  const given = { ...parsed.message, linkId: link.id };
  const rule = ruleFor(given);
  if (rule.sealedOnly || (link.state !== 'active' && !rule.beforeAccept)) return;
  if (news.refused)
    return void record(step, link, { ...describe(given), direction: 'in', refused: codeOf(news.refused) });
  const message = given.kind === 'tp.arrival.notice' ? await withMeeting(step, given) : given;
  await takeMessage({ step, link, message, served: true }, mail.id);
  if (message.kind === 'tp.availability.query') recordSheetRead(step, link);
}
