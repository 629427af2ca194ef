import { once } from 'node:events';
import { getRequestListener } from '@hono/node-server';
import { Hono } from 'hono';
import type { Logger } from 'pino';
import type { Core } from '../agent/core.ts';
import { takeDirectly } from '../agent/market/direct.ts';
import { offerFor } from '../agent/market/offers.ts';
import { A2aError } from '../hub/a2a/errors.ts';
import { checked, sendParams } from '../hub/a2a/params.ts';
import { rpcRoutes, type Method } from '../hub/a2a/routes.ts';
import { isRelayed, relay, reply } from '../hub/a2a/send-message.ts';
import { securityHeaders } from '../hub/app-files.ts';
import { createGate } from '../hub/edge/gate.ts';
import { DEFAULT_LIMITS } from '../hub/edge/settings.ts';
import { checkEnvelope } from '../hub/relay/intake.ts';
import { answerInPlain } from '../hub/shops/desk.ts';
import { CARD_PATH } from '../protocol/a2a.ts';
import { addressOf } from '../protocol/address.ts';
import { MAX_CLOCK_SKEW } from '../protocol/envelope.ts';
import { suitsPublicAgent } from '../protocol/public/conversation.ts';
import type { PageDraft } from '../protocol/public/directory-page.ts';
import { refused, type RelayReply, type RelayRequest } from '../protocol/relay.ts';
import type { ShopConfig } from './config.ts';
import { ShopFailure } from './failure.ts';

const noTask: Method = () =>
  Promise.reject(new A2aError('TASK_NOT_FOUND', 'This agent answers at once, and keeps no tasks.'));

/** The hub's A2A server, for one address, with the agent itself in the place of an inbox. */
export async function startEndpoint(
  { runtime, hub }: Core,
  { host, port, trustProxy }: NonNullable<ShopConfig['direct']>,
  { keys, card, files = {} }: PageDraft,
  log: Logger,
) {
  const own = addressOf(keys.signing.did);

  async function take(request: RelayRequest): Promise<RelayReply> {
    if (request.kind !== 'parley.envelope') return refused('not-allowed');
    const { envelope } = request;
    if (envelope.to !== own || !suitsPublicAgent(envelope)) return refused('not-allowed');
    // Nothing waits on the way here, so an old envelope is a replay.
    const answer =
      (await checkEnvelope(envelope, runtime.now(), MAX_CLOCK_SKEW)) ?? (await takeDirectly(runtime, envelope));
    hub.nudge();
    return answer;
  }

  const sendMessage: Method = async (_caller, params) => {
    const { message } = checked(sendParams, params);
    const sealed = message.parts.find(isRelayed);
    if (sealed) return relay(take, message, sealed.data);
    return reply(message, await answerInPlain(message, (itemId) => runtime.view((view) => offerFor(view, itemId))));
  };

  const methods = { SendMessage: sendMessage, GetTask: noTask, CancelTask: noTask };
  const app = new Hono()
    .use(securityHeaders)
    .get('/healthz', (c) => c.text('ok\n'))
    .on('GET', [`/${CARD_PATH}`, `/a/${own}/${CARD_PATH}`], () => Response.json(card))
    .get('/llms.txt', (c) => (files['llms.txt'] ? c.text(files['llms.txt']) : c.notFound()))
    .route('/', rpcRoutes({ methods, roomForFile: async () => 0, log }));
  const { server, onRequest } = createGate({ limits: DEFAULT_LIMITS, trustProxy, now: runtime.now, log });
  onRequest(getRequestListener(app.fetch));
  await once(server.listen(port, host), 'listening').catch(({ code }: NodeJS.ErrnoException) => {
    const reason = code === 'EADDRINUSE' ? 'it is in use' : code;
    throw new ShopFailure('cannot-listen', `The direct endpoint cannot listen on ${host}:${port}: ${reason}.`);
  });

  return {
    async close(): Promise<void> {
      const closed = once(server.close(), 'close');
      server.closeAllConnections();
      await closed;
    },
  };
}
