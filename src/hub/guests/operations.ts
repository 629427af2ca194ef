import * as z from 'zod/mini';
import { GUEST_LINKS_PATH, recalledSchema, sparesSchema, type guestOperations } from '../../protocol/guests/api.ts';
import { SECOND } from '../../time/units.ts';
import type { DeviceOperations } from '../devices/operations.ts';
import type { HttpClient } from '../outbound/http-client.ts';
import { fetchJson } from '../outbound/peer-json.ts';
import type { GuestLinks } from './guest-links.ts';

export type GuestOperations = Pick<DeviceOperations, keyof typeof guestOperations>;

export function createGuestOperations(url: string, links: GuestLinks, http: HttpClient): GuestOperations {
  /** Undefined if that hub gives no such answer. */
  async function askHub<T>(hub: string, action: string, body: object, schema: z.ZodMiniType<T>) {
    const response = await fetchJson(http, `${hub}${GUEST_LINKS_PATH}/${action}`, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(body),
      timeout: 8 * SECOND,
    });
    return 'json' in response && response.status === 200 ? z.safeParse(schema, response.json).data : undefined;
  }

  return {
    putGuestLink: (device, params) => links.put(device, params),

    async recallGuestLink(_device, { hub, recall }) {
      if (hub === url) return { isReached: true, held: await links.recall(recall) };
      const reply = await askHub(hub, 'recall', recall, z.object({ held: z.optional(recalledSchema) }));
      return { isReached: !!reply, ...reply };
    },

    async findGuestLinks(_device, { hub, shelf }) {
      if (hub === url) return { spares: await links.sparesOn(shelf) };
      return (await askHub(hub, 'spares', { shelf }, z.object({ spares: sparesSchema }))) ?? {};
    },
  };
}
