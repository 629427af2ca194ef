import { randomUUID } from 'node:crypto';
import { expect } from 'vitest';
import type { Agent } from '../../src/agent/agent.ts';
import type { Choice } from '../../src/agent/decisions.ts';
import type { HubOptions } from '../../src/hub/options.ts';
import { rpcCall, TRUSTED_PERSONS_EXTENSION } from '../../src/protocol/a2a.ts';
import { SCOPES } from '../../src/protocol/scopes.ts';
import { formatInterval } from '../../src/time/rfc3339.ts';
import { hoursOn } from './scenes.ts';
import { approveFirst, createWorld } from './world.ts';

export interface WireTask {
  id: string;
  contextId: string;
  status: { state: string; message: { metadata?: { reason: string } } };
  artifacts?: { parts: { data: Record<string, unknown> }[] }[];
}

export const answerIn = (task: WireTask) => task.artifacts?.[0]?.parts[0]?.data;
export const reasonOf = (task: WireTask) => task.status.message.metadata?.reason;

export const userMessage = (parts: object[], more: object = {}) => ({
  message: { messageId: randomUUID(), role: 'ROLE_USER', parts, ...more },
});

/** Someone who has an invite, and speaks JSON-RPC to its address by hand. */
export function callerOf(invite: string) {
  const url = invite.replace(/#.*/, '');

  function post(method: string, params: object, headers: object = {}): Promise<Response> {
    const call = rpcCall(TRUSTED_PERSONS_EXTENSION, '1', method, params);
    return fetch(url, { ...call, headers: { ...call.headers, ...headers } });
  }

  const rpc = async <T = WireTask>(...call: Parameters<typeof post>) =>
    (await (await post(...call)).json()) as { result: T; error?: { code: number; message: string } };

  async function sendParts(parts: object[], more?: object): Promise<WireTask> {
    const { result, error } = await rpc<{ task: WireTask }>('SendMessage', userMessage(parts, more));
    expect(error).toBeUndefined();
    return result.task;
  }

  const send = (data: object, more?: object) => sendParts([{ data }], more);
  return {
    url,
    post,
    rpc,
    send,
    sendParts,
    get: async ({ id }: WireTask) => (await rpc('GetTask', { id })).result,
    ask: (change: object = {}, more?: object) =>
      send({ kind: 'tp.link.request', invite, scopes: SCOPES, displayName: 'Boris', ...change }, more),
  };
}

export async function invitedCaller(inviter: Agent) {
  const { link } = await inviter.createInvite();
  await inviter.sync();
  return { ...callerOf(link), invite: link };
}

export async function sayYes(agent: Agent, choice?: Choice): Promise<void> {
  await agent.sync();
  await approveFirst(agent, choice);
  await agent.sync();
}

export async function linkedCaller(inviter: Agent, choice?: Choice) {
  const caller = await invitedCaller(inviter);
  const request = await caller.ask();
  await sayYes(inviter, choice);
  const linkId = String(answerIn(await caller.get(request))?.linkId);
  const proposal = (hour = 10) => ({ kind: 'tp.meeting.propose', linkId, slot: formatInterval(hoursOn(1, hour)) });
  return { ...caller, linkId, proposal, personId: (await inviter.people()).at(-1)?.id ?? '' };
}

export async function annaAtHub(options?: Partial<HubOptions>) {
  const world = createWorld();
  const hub = await world.hub(options);
  return { world, hub, anna: await world.person(hub, 'Anna') };
}
