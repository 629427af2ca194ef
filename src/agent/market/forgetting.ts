import { addressKeys } from '../links/keys.ts';
import { dropWaiting } from '../outbox/outbox.ts';
import { forgetMessageIds } from '../outbox/receipts.ts';
import type { Step } from '../step.ts';
import { ALL, single, until } from '../store/table.ts';
import { changedAddresses } from '../sync/unpublished.ts';
import { conversations, type Conversation } from './conversation.ts';
import { topics } from './topics.ts';

/** Small enough that a tap never waits long for the lock. */
const BATCH = 100;

/** How many conversations a shop has with customers. */
const crowd = single<{ size: number }>('crowd', { size: 0 });

async function changeCrowd(step: Step, by: number): Promise<void> {
  step.put(crowd, { size: (await step.read(crowd)).size + by });
}

async function forget(step: Step, conversation: Conversation): Promise<void> {
  const { id, role, topic, address } = conversation;
  await topics[topic].forget?.(step, conversation);
  step.delete(conversations, id);
  await dropWaiting(step, id);
  await forgetMessageIds(step, id);
  if (role === 'shop') return changeCrowd(step, -1);
  step.delete(addressKeys, address);
  step.delete(changedAddresses, address);
}

/** Keys cost nothing, so a full shop forgets its idlest stranger rather than let a crowd of them lock the door. */
export async function makeRoom(step: Step, most: number): Promise<boolean> {
  if ((await step.read(crowd)).size >= most) {
    const [spare] = await step.find(conversations, 'spare', ALL, { limit: 1 });
    if (!spare || (spare.keepUntil ?? 0) > step.now) return false;
    await forget(step, spare);
  }
  await changeCrowd(step, 1);
  return true;
}

export async function tendConversations(step: Step): Promise<void> {
  for (const topic of Object.values(topics)) await topic.tend?.(step);
  for (const idle of await step.find(conversations, 'forgetAt', until(step.now), { limit: BATCH })) {
    await forget(step, idle);
  }
}
