import { links, type Link } from '../links/link.ts';
import { isConversationId } from '../market/conversation.ts';
import type { Step, View } from '../step.ts';
import { startingWith, table } from '../store/table.ts';
import { putInOutbox } from './outbox.ts';

interface MessageRef {
  linkId: string;
  id: string;
}

const keyOf = ({ linkId, id }: MessageRef): string => `${linkId}/${id}`;
export const seenMessages = table<MessageRef & { at: number }>('seen', keyOf);
const owed = table<MessageRef>('receipt', keyOf);

/** As many ids as fit the smallest body, so that a receipt looks like any other message. */
const IDS_PER_RECEIPT = 48;

export const hasSeen = async (view: View, link: Pick<Link, 'id'>, id: string): Promise<boolean> =>
  (await view.get(seenMessages, keyOf({ linkId: link.id, id }))) !== undefined;

export const markSeen = (step: Step, link: Pick<Link, 'id'>, id: string): void =>
  step.put(seenMessages, { linkId: link.id, id, at: step.now });

export const oweReceipt = (step: Step, link: Pick<Link, 'id'>, id: string): void =>
  step.put(owed, { linkId: link.id, id });

export async function queueReceipts(step: Step): Promise<void> {
  const byLink = new Map<string, string[]>();
  for (const ref of await step.list(owed)) {
    step.delete(owed, keyOf(ref));
    if (!byLink.get(ref.linkId)?.push(ref.id)) byLink.set(ref.linkId, [ref.id]);
  }
  for (const [linkId, ids] of byLink) {
    const link = await step.get(links, linkId);
    for (let start = 0; start < ids.length; start += IDS_PER_RECEIPT) {
      const receipt = { kind: 'parley.receipt', linkId, ids: ids.slice(start, start + IDS_PER_RECEIPT) } as const;
      if (link) await step.send(link, receipt);
      else if (isConversationId(linkId)) putInOutbox(step, linkId, 'quiet', receipt);
    }
  }
}

export async function forgetMessageIds(step: Step, linkId: string): Promise<void> {
  for (const refs of [seenMessages, owed]) {
    for (const ref of await step.list(refs, startingWith(`${linkId}/`))) step.delete(refs, keyOf(ref));
  }
}
