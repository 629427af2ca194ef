import * as z from 'zod/mini';
import { relayReplySchema, type RelayReply, type RelayRequest } from './relay.ts';

export const A2A_VERSION = '1.0';
export const TRUSTED_PERSONS_EXTENSION = 'https://a2aprotocol.ru/ext/trusted-persons/v0.1';
export const RU_PROFILE_EXTENSION = 'https://a2aprotocol.ru/ext/ru-profile/v0.1';
export const SEALED_EXTENSION = 'urn:parley:ext:sealed:v1';
/** Below an agent's address. */
export const CARD_PATH = '.well-known/agent-card.json';

/** A patch number makes no difference. */
export const isOurVersion = (version: string): boolean => version.split('.', 2).join('.') === A2A_VERSION;

export const rpcCall = (extension: string, id: string, method: string, params: object) => ({
  method: 'POST' as const,
  headers: { 'content-type': 'application/json', 'a2a-version': A2A_VERSION, 'a2a-extensions': extension },
  body: JSON.stringify({ jsonrpc: '2.0', id, method, params }),
});

/** The HTTP request that carries `request` to an address. */
export function relayCall(request: RelayRequest, messageId: string) {
  const message = { messageId, role: 'ROLE_USER', extensions: [SEALED_EXTENSION], parts: [{ data: request }] };
  return rpcCall(SEALED_EXTENSION, messageId, 'SendMessage', { message });
}

const responseSchema = z.object({
  result: z.object({ message: z.object({ parts: z.tuple([z.object({ data: relayReplySchema })], z.unknown()) }) }),
});

export const relayReplyIn = (response: unknown): RelayReply | undefined =>
  z.safeParse(responseSchema, response).data?.result.message.parts[0].data;
