import type { ServerResponse } from 'node:http';
import { json } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { TRUSTED_PERSONS_EXTENSION } from '../../src/protocol/a2a.ts';
import { SCOPES } from '../../src/protocol/scopes.ts';
import { formatTime } from '../../src/time/rfc3339.ts';
import { DAY } from '../../src/time/units.ts';
import { startLocalServer } from './local-server.ts';

export interface MockCall {
  method: string;
  params: {
    id?: string;
    tenant?: string;
    message?: { messageId: string; parts: { data: Record<string, unknown> }[]; metadata?: { agentCard: string } };
  };
}

export const taskIn = (state: string, data?: object) => ({
  id: 'task',
  status: { state: `TASK_STATE_${state}` },
  artifacts: data && [{ artifactId: 'a', parts: [{ data }] }],
});

export const acceptance = (scopes: readonly string[] = SCOPES) => ({
  kind: 'tp.link.accept',
  linkId: 'lk_7f3a',
  scopes,
  expires: formatTime(Date.now() + 30 * DAY),
});

export const respond = (response: ServerResponse, result: object): void =>
  void response.end(JSON.stringify({ jsonrpc: '2.0', id: 1, result }));

export type MockPeer = Awaited<ReturnType<typeof startMockPeer>>;

/** Another operator's server, whose documents and behaviour a test can change. At first it accepts any link. */
export async function startMockPeer() {
  const server = await startLocalServer((request, response) => {
    peer.requests++;
    const document = peer.documents[request.url ?? ''];
    if (request.method === 'POST') {
      void json(request).then((call) => {
        peer.calls.push(call as MockCall);
        peer.behave(response, call as MockCall);
      });
    } else if (typeof document === 'string') response.writeHead(307, { location: document }).end();
    else response.writeHead(document ? 200 : 404).end(JSON.stringify(document));
  });
  onTestFinished(server.close);
  const card = {
    name: 'Mock agent',
    description: 'Для проверки.',
    version: '1',
    supportedInterfaces: [
      { url: `${server.url}/rpc`, protocolBinding: 'JSONRPC', protocolVersion: '1.0', tenant: 't1' },
    ],
    capabilities: { extensions: [{ uri: TRUSTED_PERSONS_EXTENSION, required: false }] as object[] },
    skills: [],
  };
  const documents: Record<string, object | string | undefined> = { '/.well-known/agent-card.json': card };
  const peer = {
    ...server,
    card,
    /** By path. Text is where to redirect to. */
    documents,
    cardUrl: `${server.url}/.well-known/agent-card.json`,
    invite: `${server.url}/i/Code42`,
    requests: 0,
    calls: [] as MockCall[],
    behave: (response: ServerResponse, _call: MockCall): void =>
      respond(response, { task: taskIn('COMPLETED', acceptance()) }),
  };
  return peer;
}
