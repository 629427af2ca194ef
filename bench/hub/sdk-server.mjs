// node bench/hub/sdk-server.mjs keep|drop
// The official SDK's server, with an agent that does no work. It either keeps each message, as a finished task in the
// SDK's in-memory store, or answers and drops it.
import { randomUUID } from 'node:crypto';
import { AgentCard, Message, Task } from '@a2a-js/sdk';
import { AgentEvent, DefaultRequestHandler, InMemoryTaskStore } from '@a2a-js/sdk/server';
import { jsonRpcHandler, UserBuilder } from '@a2a-js/sdk/server/express';
import express from 'express';

const card = AgentCard.fromJSON({
  name: 'Stock',
  description: 'Takes any message.',
  version: '1',
  supportedInterfaces: [{ url: 'http://127.0.0.1/', protocolBinding: 'JSONRPC', protocolVersion: '1.0' }],
  capabilities: {},
});

const parts = [{ data: { kind: 'parley.taken' } }];
const answer = (contextId) => ({ messageId: randomUUID(), contextId, role: 'ROLE_AGENT', parts });

const EVENTS = {
  keep({ taskId: id, contextId, userMessage }) {
    const task = Task.fromJSON({
      id,
      contextId,
      status: { state: 'TASK_STATE_COMPLETED', message: answer(contextId) },
    });
    return AgentEvent.task({ ...task, history: [userMessage] });
  },
  drop: ({ contextId }) => AgentEvent.message(Message.fromJSON(answer(contextId))),
};

const executor = {
  async execute(request, bus) {
    bus.publish(EVENTS[process.argv[2]](request));
    bus.finished();
  },
  async cancelTask() {},
};

const requestHandler = new DefaultRequestHandler(card, new InMemoryTaskStore(), executor);
const server = express()
  .use('/', jsonRpcHandler({ requestHandler, userBuilder: UserBuilder.noAuthentication }))
  .listen(0, '127.0.0.1', () => console.log(server.address().port));
