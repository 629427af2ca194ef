import * as z from 'zod/mini';
import { jsonIn } from '../../protocol/device-http.ts';

const wantedSchema = z.object({
  handle: z.string(),
  sellerName: z.string(),
  itemId: z.string(),
  name: z.string(),
  priceKopecks: z.nullable(z.int().check(z.gte(0))),
});

/** An item that the person would buy, as its listing showed it. */
export type Wanted = z.output<typeof wantedSchema>;

/** The choice travels in the fragment, so that it outlives a reload and never reaches the hub's log. */
export const newDealPath = (wanted: Wanted[]): string => `/deals/new#${encodeURIComponent(JSON.stringify(wanted))}`;

export function wantedIn(fragment: string): Wanted[] {
  const text = new URLSearchParams(`list=${fragment.slice(1)}`).get('list') ?? '';
  return jsonIn(new TextEncoder().encode(text), z.array(wantedSchema)) ?? [];
}

export const dealPath = (id: string): string => `/deals/${id}`;

export const threadPath = (id: string, action: 'sign' | 'answer', thread: string): string =>
  `${dealPath(id)}/${action}?${new URLSearchParams({ with: thread }).toString()}`;

export const contractPath = (id: string): string => `/deals/contracts/${id}`;
