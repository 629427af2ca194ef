import * as z from 'zod/mini';
import { HubRefusal, pushSubscriptionSchema } from '../protocol/device-api.ts';
import { isRefusalCode, Refusal } from './refusal.ts';
import type { Channel } from './sync/channel.ts';

/** A browser's `PushSubscriptionJSON`, in which everything is optional. */
export interface BrowserSubscription {
  endpoint?: string;
  keys?: Record<string, string>;
}

export async function setPushSubscription(channel: Channel, given: BrowserSubscription | undefined): Promise<void> {
  const subscription = z.safeParse(pushSubscriptionSchema, given).data;
  if (given && !subscription) throw new Refusal('bad-subscription');
  await channel.request('setPush', { subscription }).catch((error: unknown) => {
    throw error instanceof HubRefusal && isRefusalCode(error.code) ? new Refusal(error.code) : error;
  });
}
