import { createHmac, randomUUID } from 'node:crypto';
import * as z from 'zod/mini';
import { TRUSTED_PERSONS_EXTENSION } from '../../protocol/a2a.ts';
import { inContext, toBase32 } from '../../protocol/bytes.ts';
import { claimsToBePlain, plainMessageSchema } from '../../protocol/plain/messages.ts';
import { RELAY_REFUSALS, relayRequestSchema, type RelayReply, type RelayRequest } from '../../protocol/relay.ts';
import type { HttpClient } from '../outbound/http-client.ts';
import type { Intake } from '../relay/intake.ts';
import { A2aError } from './errors.ts';
import { checked, invalidField, sendParams, type CallerMessage, type NewHook, type Part } from './params.ts';
import type { Reception } from './plain/reception.ts';
import type { Caller, TaskMethods } from './tasks/methods.ts';
import { isOpen, taskJson } from './tasks/task.ts';
import { checkedHook } from './tasks/webhooks.ts';

interface Dependencies {
  intake: Intake;
  reception: Reception;
  taskMethods: TaskMethods;
  http: HttpClient;
  /** Makes task ids that nobody else can work out. */
  secret: string;
  /** The parts of the answer, if the address is a shop's. */
  askShop?: (address: string, message: CallerMessage) => Promise<object[] | undefined>;
}

const relayRequest = z.compile(relayRequestSchema);

export function isRelayed({ data }: Part): boolean {
  const { kind } = (data ?? {}) as { kind?: unknown };
  return typeof kind === 'string' && kind.startsWith('parley.');
}

const FOR_STRANGERS =
  'This is an AI agent that serves one person, and passes on no free text. If they gave you an invite link, send it ' +
  `in a data part {"kind":"tp.link.request","invite","scopes","displayName"}, as in ${TRUSTED_PERSONS_EXTENSION}.`;

export const reply = ({ contextId }: CallerMessage, parts: object[]) => ({
  message: { messageId: randomUUID(), contextId: contextId || randomUUID(), role: 'ROLE_AGENT', parts },
});

/** A sealed message needs no task: the reply says only whether it was taken. */
export async function relay(
  take: (request: RelayRequest) => Promise<RelayReply>,
  message: CallerMessage,
  data: unknown,
) {
  const taken = await take(checked(relayRequest, data));
  const words = taken.kind === 'parley.refused' ? [{ text: RELAY_REFUSALS[taken.code] }] : [];
  return reply(message, [{ data: taken }, ...words]);
}

export function createSendMessage({ askShop, intake, reception, taskMethods, http, secret }: Dependencies) {
  /** A2A invites the caller to reply to a waiting task. Whatever the reply says, it goes no further than here. */
  async function replyOnTask(caller: Caller, taskId: string, { contextId }: CallerMessage, hook?: NewHook) {
    const task = await taskMethods.requireTask(caller, taskId);
    if (contextId && contextId !== task.contextId) throw invalidField('message.contextId');
    if (!isOpen(task)) throw new A2aError('UNSUPPORTED_OPERATION', 'This task has ended. Send a new message.');
    if (hook) await taskMethods.addHook(task, hook);
    return { task: taskJson(task) };
  }

  return async (caller: Caller, params: unknown): Promise<object> => {
    const { address } = caller;
    const { message, configuration } = checked(sendParams, params);
    const { messageId, parts, referenceTaskIds: offers = [] } = message;
    const hook = configuration?.taskPushNotificationConfig;
    if (message.taskId) return replyOnTask(caller, message.taskId, message, hook);
    const sealed = parts.find(isRelayed);
    if (sealed) return relay((request) => intake.take(address, request, caller.source), message, sealed.data);
    const answer = await askShop?.(address, message);
    if (answer) return reply(message, answer);

    const data = parts.find((part) => claimsToBePlain(part.data))?.data;
    const plain = data === undefined ? undefined : checked(plainMessageSchema, data);
    const file = parts.find((part) => part.raw !== undefined || part.url !== undefined);
    // The same message again gets the same task, and only someone who knows its credential can repeat it.
    const digest = createHmac('sha256', secret).update(
      inContext('task-id', [address, messageId, plain ?? null, offers]),
    );
    const id = toBase32(digest.digest().subarray(0, 16));
    const hooks = hook ? [checkedHook(http, id, hook)] : [];
    const draft = { address, id, contextId: message.contextId || randomUUID(), hooks };

    if (file && (plain || offers.length > 0)) return { task: taskJson(await reception.takeFile(draft, offers, file)) };
    if (plain) return { task: taskJson(await reception.take(draft, plain, message.metadata?.agentCard)) };
    if (parts.some(({ text, data: other }) => text !== undefined || other !== undefined)) {
      return reply(message, [{ text: FOR_STRANGERS }]);
    }
    throw new A2aError('CONTENT_TYPE_NOT_SUPPORTED', 'This agent takes a file only after accepting its offer.');
  };
}
