import { randomUUID } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { SendMessageRequest, Task } from '@a2a-js/sdk';
import { ClientFactory } from '@a2a-js/sdk/client';
import { sha256 } from './called.mjs';
import { TRUSTED_PERSONS } from './card.mjs';

const OPTIONS = { serviceParameters: { 'A2A-Extensions': TRUSTED_PERSONS } };

/** The agent as the caller. */
export function createCalling(memory, ownCardUrl, report) {
  /** Sends one message, and follows its task to the end. */
  async function call(cardUrl, content) {
    if (!cardUrl) throw new Error('There is no link with a return address.');
    const client = await new ClientFactory().createFromUrl(cardUrl, '');
    const message = { messageId: randomUUID(), role: 'ROLE_USER', ...content };
    let task = Task.toJSON(await client.sendMessage(SendMessageRequest.fromJSON({ message }), OPTIONS));
    if (task.status.state === 'TASK_STATE_INPUT_REQUIRED') report({ event: 'waiting', task: task.id });
    while (/SUBMITTED|WORKING|INPUT_REQUIRED/.test(task.status.state)) {
      await sleep(200);
      task = Task.toJSON(await client.getTask({ id: task.id }, OPTIONS));
    }
    return { task: task.id, state: task.status.state, data: task.artifacts?.[0].parts[0].data };
  }

  const onLink = (data) => call(memory.link?.cardUrl, { parts: [{ data: { ...data, linkId: memory.link?.linkId } }] });

  return {
    async join(invite, displayName) {
      const cardUrl = new URL('.well-known/agent-card.json', invite).href;
      const scopes = ['availability', 'meeting', 'files', 'arrival'];
      const data = { kind: 'tp.link.request', invite, scopes, displayName, purpose: 'договориться о встрече' };
      const answer = await call(cardUrl, { parts: [{ data }], metadata: { agentCard: ownCardUrl } });
      if (answer.data?.kind === 'tp.link.accept') memory.link = { ...answer.data, cardUrl };
      report({ event: 'answer', ...answer });
    },

    async send(data) {
      const answer = await onLink(data);
      if (data.kind === 'tp.link.revoke') memory.link = undefined;
      report({ event: 'answer', ...answer });
    },

    async offer(path) {
      const bytes = await readFile(path);
      const [name, mediaType] = [basename(path), 'application/octet-stream'];
      let answer = await onLink({ kind: 'tp.file.offer', name, mediaType, size: bytes.length, sha256: sha256(bytes) });
      if (answer.data?.status === 'accepted') {
        const parts = [{ raw: bytes.toString('base64'), filename: name, mediaType }];
        answer = await call(memory.link.cardUrl, { referenceTaskIds: [answer.task], parts });
      }
      report({ event: 'answer', ...answer });
    },
  };
}
