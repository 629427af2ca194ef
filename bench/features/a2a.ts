import { spawn } from 'node:child_process';
import { createHash, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createAgent } from '../../src/agent/agent.ts';
import { openDiskPorts } from '../../src/cli/profile/ports.ts';
import { CARD_PATH, rpcCall, TRUSTED_PERSONS_EXTENSION } from '../../src/protocol/a2a.ts';
import { searchPath } from '../../src/protocol/public/search.ts';
import { SCOPES } from '../../src/protocol/scopes.ts';
import { formatInterval, formatTime } from '../../src/time/rfc3339.ts';
import { DAY } from '../../src/time/units.ts';
import type { WireTask } from '../../test/support/plain-caller.ts';
import { inMs, median } from '../table.ts';
import { approveAll } from './contacts.ts';
import { slotAt } from './history.ts';
import { onBothAccounts, openShop, timed, timesOf, type Figure, type Options, type Stage } from './stage.ts';

const REPEATS = 9;

async function call<T>(url: string, method: string, params: object): Promise<T> {
  const response = await fetch(url, rpcCall(TRUSTED_PERSONS_EXTENSION, '1', method, params));
  const { result, error } = (await response.json()) as { result: T; error?: object };
  // A refusal is quick, and must not pass for an answer.
  if (error || /_REJECTED|_FAILED|refusal/.test(JSON.stringify(result)))
    throw new Error(JSON.stringify(error ?? result));
  return result;
}

function send(url: string, data: object): Promise<{ task: WireTask }> {
  const message = { messageId: randomUUID(), role: 'ROLE_USER', parts: [{ data }] };
  return call(url, 'SendMessage', { message, configuration: { returnImmediately: true } });
}

async function get(url: string): Promise<void> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} answered ${response.status}`);
  await response.arrayBuffer();
}

async function stockServerTime(stage: Stage): Promise<number> {
  const server = spawn(process.execPath, ['bench/hub/sdk-server.mjs', 'keep']);
  stage.atEnd(() => server.kill());
  const url = `http://127.0.0.1:${Number(String(await once(server.stdout, 'data')))}/`;
  return median(await timesOf(REPEATS, () => timed(() => send(url, { kind: 'any' }))));
}

async function everyRequest(stage: Stage): Promise<Figure[]> {
  const ports = openDiskPorts(stage.profile);
  const anna = createAgent(ports);
  stage.atEnd(() => anna.close().then(ports.close));
  const shop = await openShop(stage);
  const beside = `SDK’s idle server ${inMs(await stockServerTime(stage))}`;
  const figures: Figure[] = [];

  async function time(what: string, work: (turn: number) => Promise<unknown>, repeats = REPEATS): Promise<void> {
    figures.push({ what, beside, time: median(await timesOf(repeats, (turn) => timed(() => work(turn)))) });
  }

  const { link: invite } = await anna.createInvite();
  await anna.sync();
  const url = invite.replace(/#.*/, '');
  await time('agent card', () => get(url + CARD_PATH));

  /** With a person who says yes at once. */
  async function untilAnswered(data: object) {
    const { id } = (await send(url, data)).task;
    const answering = approveAll(anna);
    for (;;) {
      const answer = (await call<WireTask>(url, 'GetTask', { id })).artifacts?.[0]?.parts[0]?.data;
      if (answer) return { answer, answering };
      await Promise.race([
        answering.then(() => new Promise(() => undefined)),
        new Promise((done) => setTimeout(done, 5)),
      ]);
    }
  }

  async function timeToAnswer(what: string, data: object) {
    let outcome: Awaited<ReturnType<typeof untilAnswered>> | undefined;
    await time(what, async () => (outcome = await untilAnswered(data)), 1);
    await outcome?.answering;
    return outcome?.answer;
  }

  const request = { kind: 'tp.link.request', invite, scopes: SCOPES, displayName: 'Gleb' };
  const linkId = (await timeToAnswer('link request, to its acceptance', request))?.linkId;
  const range = { from: formatTime(Date.now()), to: formatTime(Date.now() + 14 * DAY) };
  const proposal = (day: number) => ({ kind: 'tp.meeting.propose', linkId, slot: formatInterval(slotAt(day, 19)) });
  await time('busy times for two weeks', () => send(url, { kind: 'tp.availability.query', linkId, ...range }));
  await timeToAnswer('proposal, to its confirmation', proposal(3));
  await time('proposal, taken', (turn) => send(url, proposal(4 + turn)));
  const file = { mediaType: 'text/plain', size: 1, sha256: createHash('sha256').update('a').digest('hex') };
  await time('file offer, taken', (turn) => send(url, { kind: 'tp.file.offer', linkId, name: `${turn}.txt`, ...file }));
  await time('arrival notice', () =>
    send(url, { kind: 'tp.arrival.notice', linkId, placeRef: 'Café', at: range.from }),
  );
  await time('a shop’s offer', () => send(shop.url, { kind: 'aip.commerce.offer.request', item_id: 'oslo' }));
  await time('search, by HTTP', () => get(stage.hub.url + searchPath({ q: 'oslo' })));
  await time('revocation', () => send(url, { kind: 'tp.link.revoke', linkId }), 1);
  return figures;
}

export const measure = async (options: Options) => (await onBothAccounts(options, everyRequest)).rows;
