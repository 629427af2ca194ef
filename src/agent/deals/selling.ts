import { toBase32 } from '../../protocol/bytes.ts';
import type { Chain } from '../../protocol/deals/chain.ts';
import { termsFor } from '../../protocol/deals/published.ts';
import { checkChain } from '../../protocol/deals/rules.ts';
import type { DealStep, Party } from '../../protocol/deals/step.ts';
import { didOf, parseHandle } from '../../protocol/public/handle.ts';
import { requireKeys } from '../links/keys.ts';
import type { Conversation } from '../market/conversation.ts';
import { readItem, storefront } from '../market/storefront.ts';
import { closeConversation } from '../market/talking.ts';
import type { Step, View } from '../step.ts';
import { advance } from './advancing.ts';
import type { Thread } from './deal.ts';
import { reject } from './moves.ts';
import { mandateFor, policy } from './policy.ts';

/** Undefined in a person's agent. */
export async function publicSelf(view: View): Promise<Party | undefined> {
  const shop = await view.read(storefront);
  const handle = shop && parseHandle(shop.handle);
  return handle && { key: (await requireKeys(view, shop.address)).signing.did, did: didOf(handle), name: shop.name };
}

export const newDealId = (step: Step): string => toBase32(step.random(8)).slice(0, 12);

async function sell(step: Step, thread: Thread, self: Party): Promise<void> {
  const [call]: Chain = thread.chain;
  const [rules, item] = await Promise.all([step.read(policy), readItem(step, call.item)]);
  const selling = rules && termsFor(rules, call.item);
  const mandate = selling && item?.available && mandateFor(selling, item);
  const isCurrent = call.published === rules?.digest && call.seller.name === self.name;
  if (!mandate || !isCurrent) {
    if (thread.chain.length === 1) await reject(step, thread, mandate ? 'terms-changed' : 'not-for-sale');
    return closeConversation(step, thread.id);
  }
  const { validFor } = rules;
  const deal = { id: newDealId(step), title: item.name, createdAt: step.now, mandate, validFor, patience: 0 };
  await advance(step, { ...deal, role: 'seller', threads: [thread], skipped: [] });
}

/** The first message of a conversation, which opens with a call for proposals. */
export async function answerCall(step: Step, { id }: Conversation, steps: DealStep[]) {
  const [checked, self] = [checkChain(steps), await publicSelf(step)];
  if (!checked.ok) return { refused: checked.fault };
  const { chain } = checked;
  if (steps.some(({ to }) => to !== chain[0].to)) return { refused: 'out-of-turn' };
  if (!self || chain[0].seller.key !== self.key || chain[0].seller.did !== self.did) return { refused: 'wrong-party' };
  return sell(step, { id, chain, reasons: {}, corridors: {} }, self);
}
