import type { EnvelopeMail } from '../../protocol/device-api.ts';
import type { Message } from '../../protocol/messages.ts';
import type { Link } from '../links/link.ts';
import type { Step } from '../step.ts';
import { startingWith, table } from '../store/table.ts';

type Heading = Pick<Message, 'kind' | 'epoch'>;

interface HeldMail extends Heading {
  linkId: string;
  order: number;
  mail: EnvelopeMail;
}

/** Messages that overtook a move notice, or the account that they build on. */
export const heldMail = table<HeldMail>('held-mail', ({ linkId, mail }) => `${linkId}/${mail.envelope.id}`);

/** Past this, a message is left for its sender to repeat. */
const MOST_HELD = 100;

/** When a message may take effect, given the restores on both sides. */
export function turnOf(link: Link, { kind, epoch = 0 }: Heading): 'now' | 'later' | 'never' {
  const ahead = epoch - (link.theirEpoch ?? 0);
  if (kind === 'tp.link.revoke') return 'now';
  if (ahead < 0) return 'never';
  if (kind === 'parley.link.move' || kind === 'parley.link.catch-up') return 'now';
  if (kind === 'tp.availability.query') return link.catchingUp ? 'never' : 'now';
  if (ahead > 0) return 'later';
  const standsAlone = kind === 'parley.receipt' || kind === 'tp.availability.answer';
  return !link.awaitedAccount || standsAlone || (kind === 'parley.meeting.cancel' && !link.catchingUp)
    ? 'now'
    : 'later';
}

export async function hold(step: Step, link: Link, mail: EnvelopeMail, { kind, epoch }: Heading): Promise<void> {
  if ((await step.list(heldMail, startingWith(`${link.id}/`))).length >= MOST_HELD) return;
  step.put(heldMail, { linkId: link.id, order: step.tick(), mail, kind, epoch });
}
