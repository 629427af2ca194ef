import { randomUUID } from 'node:crypto';
import { encodeMessage, type Message } from '../../../protocol/messages.ts';
import type { PlainNews } from '../../../protocol/plain/device.ts';
import { sealNews } from '../../../protocol/plain/news.ts';
import type { Addresses } from '../../relay/addresses.ts';
import type { Inboxes } from '../../relay/inboxes.ts';

export type News = Omit<PlainNews, 'message'> & { message?: Message };

/** Resolves to false if the inbox is full. News with an id that the device has seen has no effect. */
export type TellDevice = (address: string, news: News, id?: string) => Promise<boolean>;

const QUIET: Message['kind'][] = ['tp.availability.query', 'tp.availability.answer', 'parley.file.close'];

export const createTellDevice =
  (addresses: Addresses, inboxes: Inboxes, now: () => number): TellDevice =>
  async (address, { message, ...news }, id = randomUUID()) => {
    const record = await addresses.get(address);
    // After a revocation, the device wants to hear only how its notice of it fares.
    if (!record || (record.plain?.state === 'revoked' && !news.call)) return true;
    const sealed = { ...news, message: message && encodeMessage(message) };
    const body = await sealNews(sealed, { id, address }, record.sealingKey);
    const wakes = !!news.request || (!!message && !news.refused && !QUIET.includes(message.kind));
    const mail = { type: 'plain', id, address, body, wakes, receivedAt: now() } as const;
    const reply = await inboxes.add(record.device, address, mail, message?.kind === 'tp.link.revoke');
    return reply.kind === 'parley.taken';
  };
