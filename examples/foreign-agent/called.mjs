import { createHash, randomBytes, randomUUID } from 'node:crypto';
import { Task } from '@a2a-js/sdk';
import { AgentEvent } from '@a2a-js/sdk/server';

const SCOPE_OF = {
  'tp.availability.query': 'availability',
  'tp.meeting.propose': 'meeting',
  'tp.file.offer': 'files',
  'tp.arrival.notice': 'arrival',
};

export const sha256 = (bytes) => createHash('sha256').update(bytes).digest('hex');

const taskOf = ({ taskId, contextId }, state, data) =>
  Task.fromJSON({
    id: taskId,
    contextId,
    status: { state: `TASK_STATE_${state}` },
    artifacts: data ? [{ artifactId: randomUUID(), parts: [{ data }] }] : [],
  });

/** The agent as the one who is called. `memory` holds its one invite, its one link and its busy times. */
export function createCalled(memory, store, report) {
  const waiting = [];
  const acceptedFiles = new Map();

  function answerFor(request, data, isYes) {
    const status = isYes ? 'accepted' : 'declined';
    if (data.kind === 'tp.meeting.propose') {
      return { kind: 'tp.meeting.confirm', linkId: data.linkId, slot: data.slot, status, confirmedByHuman: true };
    }
    if (data.kind === 'tp.file.offer') {
      if (isYes) acceptedFiles.set(request.taskId, data);
      return { ...data, status };
    }
    if (!isYes) return { kind: 'tp.link.decline' };
    const linkId = `lk_${randomBytes(16).toString('hex')}`;
    memory.link = { linkId, scopes: data.scopes, cardUrl: request.userMessage.metadata?.agentCard };
    return {
      kind: 'tp.link.accept',
      linkId,
      scopes: data.scopes,
      expires: new Date(Date.now() + 90 * 864e5).toISOString(),
    };
  }

  function takeFile({ referenceTaskIds: [offerTask] }, bytes) {
    const offer = acceptedFiles.get(offerTask);
    if (offer?.sha256 !== sha256(bytes)) return ['REJECTED'];
    acceptedFiles.delete(offerTask);
    report({ event: 'file', name: offer.name, size: bytes.length, sha256: offer.sha256 });
    return ['COMPLETED'];
  }

  function askPerson(request, data) {
    waiting.push({ request, data });
    return ['INPUT_REQUIRED'];
  }

  function take(request) {
    const contentOf = (kind) => request.userMessage.parts.find(({ content }) => content?.$case === kind)?.content.value;
    const [data, bytes] = [contentOf('data'), contentOf('raw')];
    // Only the person answers a waiting task, whatever its caller adds to it.
    if (request.task) return ['INPUT_REQUIRED'];
    if (bytes) return takeFile(request.userMessage, bytes);
    report({ event: 'received', data });
    if (data?.kind === 'tp.link.request') {
      if (!memory.invite || data.invite !== memory.invite) return ['REJECTED'];
      memory.invite = undefined;
      return askPerson(request, data);
    }
    if (!memory.link || data?.linkId !== memory.link.linkId) return ['REJECTED'];
    if (data.kind === 'tp.link.revoke') {
      memory.link = undefined;
      return ['COMPLETED'];
    }
    if (!memory.link.scopes.includes(SCOPE_OF[data.kind])) return ['REJECTED'];
    if (data.kind === 'tp.availability.query') {
      const busy = memory.busy.filter(
        ([from, to]) => new Date(from) < new Date(data.to) && new Date(to) > new Date(data.from),
      );
      return ['COMPLETED', { kind: 'tp.availability.answer', linkId: data.linkId, busy }];
    }
    return data.kind === 'tp.arrival.notice' ? ['COMPLETED'] : askPerson(request, data);
  }

  return {
    async execute(request, bus) {
      bus.publish(AgentEvent.task(taskOf(request, ...take(request))));
      bus.finished();
    },

    async cancelTask(taskId, bus) {
      const index = waiting.findIndex(({ request }) => request.taskId === taskId);
      const [{ request, data } = {}] = index < 0 ? [] : waiting.splice(index, 1);
      if (request) {
        const { contextId, status } = taskOf(request, 'CANCELED');
        bus.publish(AgentEvent.statusUpdate({ taskId, contextId, status }));
        report({ event: 'canceled', data });
      }
      bus.finished();
    },

    /** The person's answer to the oldest question. */
    async decide(isYes) {
      if (waiting.length === 0) throw new Error('Nothing waits for an answer.');
      const { request, data } = waiting.shift();
      const answer = answerFor(request, data, isYes);
      await store.save(taskOf(request, 'COMPLETED', answer), request.context);
      report({ event: 'decided', data: answer });
    },
  };
}
