import { MAX_ENVELOPE_AGE } from '../../../protocol/envelope.ts';
import { inviteSigningKey, parseInvite } from '../../../protocol/invite.ts';
import { cardRefusal } from '../../../protocol/plain/card-facts.ts';
import type { FoundCard } from '../../../protocol/plain/device.ts';
import type { PlainOf } from '../../../protocol/plain/messages.ts';
import { LIMITS } from '../../limits.ts';
import { inviteRefusal, type AddressRecord } from '../../relay/addresses.ts';
import { isReason, type Reason } from '../tasks/reasons.ts';
import { rejected, type Task } from '../tasks/task.ts';
import type { Draft, PlainContext } from './context.ts';
import { askPerson } from './waiting.ts';

type Request = PlainOf<'tp.link.request'>;

function knowsSecret(record: AddressRecord, { invite }: Request): boolean {
  const parsed = parseInvite(invite);
  return parsed.ok && inviteSigningKey(parsed.invite.secret).did === record.invite?.key;
}

async function readCard({ cards }: PlainContext, url: string): Promise<{ from?: FoundCard; refusal?: Reason }> {
  const from = await cards.lookUp(url);
  if ('problem' in from) return { refusal: 'card-unreadable' };
  return { from, refusal: cardRefusal(from.card) ?? (from.endpoint ? undefined : 'card-unsupported') };
}

/** The first valid request takes the invite, under its task's id. A refused one leaves the invite open. */
export async function takeLinkRequest(context: PlainContext, draft: Draft, request: Request, cardUrl?: string) {
  const { addresses, tasks, tell, now } = context;
  const { address, id } = draft;
  const known = await addresses.get(address);

  async function turnAway(refusal: string): Promise<Task> {
    const reason = isReason(refusal) ? refusal : 'refused';
    const hasRoom = (record?: AddressRecord) => (record?.lateRequests ?? 0) < LIMITS.lateRequestsPerInvite;
    if (/^(invite-used|card|passport)/.test(reason) && !known?.tombstone) {
      const before = await addresses.change(address, (record) =>
        hasRoom(record) ? { ...record, lateRequests: (record.lateRequests ?? 0) + 1 } : undefined,
      );
      const refused = reason === 'card-unreadable' ? 'card-missing' : reason;
      if (hasRoom(before)) await tell(address, { request, refused }, `${id}-refused`);
    }
    // Under another id, so that the same message is looked at afresh once its card is mended.
    return tasks.addForStranger({ ...draft, id: `${id}-${reason}`, status: rejected(reason) }, !!known);
  }

  if (!known || !knowsSecret(known, request)) return turnAway('invite-mistyped');
  const refusalBy = (record: AddressRecord) => (record.claimedBy === id ? undefined : inviteRefusal(record, now()));
  const earlier = await tasks.get(draft);
  if (earlier && known.plain) return earlier;
  // The card is fetched only for someone who holds a live invite.
  const { from, refusal } = cardUrl && !refusalBy(known) ? await readCard(context, cardUrl) : {};
  if (refusal) return earlier ?? turnAway(refusal);

  const before = await addresses.change(address, (record) =>
    refusalBy(record) ? undefined : { ...record, claimedBy: id },
  );
  const taken = refusalBy(before ?? known);
  if (taken || (known.plain && !earlier)) return turnAway(taken ?? 'invite-used');
  const asks = { kind: request.kind, until: now() + MAX_ENVELOPE_AGE };
  return askPerson(context, { ...draft, asks }, () => ({ request: { ...request, from } }));
}
