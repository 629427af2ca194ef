import { expect, test } from 'vitest';
import { WebSocket } from 'ws';
import { addressKeys } from '../src/agent/links/keys.ts';
import { fromBase64, inContext } from '../src/protocol/bytes.ts';
import type { Envelope } from '../src/protocol/envelope.ts';
import { readersKey } from '../src/protocol/guests/contents.ts';
import { digestOf, parseGuestLink } from '../src/protocol/guests/link.ts';
import { unseal } from '../src/protocol/seal.ts';
import { overlaps, type Interval } from '../src/time/intervals.ts';
import { linkOf, runtimeOf } from './support/backstage.ts';
import { declineFirst, guestAt, guestLinkOf } from './support/groups.ts';
import { hoursOn, importCalendar } from './support/scenes.ts';
import { foundIn, spellingsOf } from './support/search.ts';
import { approveFirst, createWorld, link, settle, type TestAgent } from './support/world.ts';

const [FIRST, SECOND, SPARE] = [hoursOn(1, 19), hoursOn(2, 19), hoursOn(3, 19)];

/** Every frame that the hub sent the agent, and the plain text of every envelope in them. */
async function readBy(agent: TestAgent, frames: string[]): Promise<Buffer> {
  const keys = await runtimeOf(agent).view((view) => view.list(addressKeys));
  const envelopes: Envelope[] = [];
  for (const frame of frames) JSON.parse(frame, (name, value) => (name === 'envelope' && envelopes.push(value), value));
  const opened = envelopes.flatMap(({ id, from, to, type, encrypted_body: body }) =>
    keys
      .filter(({ address }) => address === to)
      .map(({ sealing }) => unseal(fromBase64(body), sealing, inContext('seal', { id, from, to, type }))),
  );
  return Buffer.concat([Buffer.from(frames.join()), ...(await Promise.all(opened))]);
}

/** Every reply that the hub sent the page, and the plain text of all that is sealed in them. */
async function readOnPage(text: string, received: string[]): Promise<Buffer> {
  const { id = '', secret = '' } = parseGuestLink(text) ?? {};
  const opened = received.flatMap((reply) =>
    Object.entries<string>(JSON.parse(reply))
      .filter(([use]) => use === 'invitation' || use === 'invite')
      .map(([use, body]) => unseal(fromBase64(body), readersKey(secret), inContext('guest-seal', [use, id]))),
  );
  return Buffer.concat([Buffer.from(received.join()), ...(await Promise.all(opened))]);
}

test('nothing that a member’s agent or a guest’s page receives tells of another', async () => {
  const world = createWorld();
  const hub = await world.hub();
  const anna = await world.person(hub, 'Anna');
  const members: { name: string; agent: TestAgent; frames: string[]; busy: Interval; id: string }[] = [];
  for (const [index, name] of ['Boris Lantern', 'Vera Quince', 'Gleb Marmot'].entries()) {
    const frames: string[] = [];
    const openSocket = (url: string) =>
      new WebSocket(url).on('message', (data: Buffer) => frames.push(data.toString()));
    const agent = await world.person(hub, name, 'UTC', { openSocket });
    const busy = hoursOn(1, 10.25 + 2 * index, 11.75 + 2 * index);
    await importCalendar(agent, [busy]);
    members.push({ name, agent, frames, busy, id: await link(anna, agent) });
  }
  const agents = members.map(({ agent }) => agent);
  const [boris, vera, gleb] = agents as [TestAgent, TestAgent, TestAgent];
  const all = () => settle(anna, ...agents);
  const ids = members.map(({ id }) => id);
  async function annasBusyTimes() {
    await boris.askForSheets(ids.slice(0, 1));
    await boris.sync();
    const { theirs } = await boris.findTimes({ people: ids.slice(0, 1), range: FIRST, minutes: 60 });
    return theirs[0]?.busy.filter(([start]) => start >= hoursOn(1, 0)[0] && start < SPARE[1]);
  }
  await anna.askForSheets(ids);
  await anna.sync();
  const busyBefore = await annasBusyTimes();
  // A sheet is a bitmap, which the search below could not read.
  expect(busyBefore?.filter((interval) => members.some(({ busy }) => overlaps(busy, interval)))).toEqual([]);

  const id = await anna.planGroup({
    slots: [FIRST, SPARE],
    members: ids.map((one) => ({ id: one })),
    title: 'Dinner',
    link: { mode: 'several' },
  });
  const text = await guestLinkOf(anna, id);
  const [dina, egor] = [guestAt(text, 'Dina Parsnip'), guestAt(text, 'Egor Walnut')];
  async function dinasPage() {
    await dina.look();
    return { ...JSON.parse(dina.received.at(-1) ?? ''), time: undefined };
  }
  await dina.mark([FIRST, 'yes'], [SPARE, 'no']);
  await all();
  const pageBefore = await dinasPage();
  await egor.mark([FIRST, 'no'], [SPARE, 'yes']);
  await egor.askForInvite();
  for (const agent of [boris, vera]) await approveFirst(agent);
  await all();
  expect(await annasBusyTimes()).toEqual(busyBefore);
  await declineFirst(gleb, 'At the dentist');
  await all();
  // Not a byte differs, so there is no count and no version to read anything from.
  expect(await dinasPage()).toEqual(pageBefore);

  await anna.newRound(id, { slots: [SECOND, SPARE] });
  await anna.nudge(id);
  await all();
  for (const agent of agents) await approveFirst(agent);
  await dina.askForInvite();
  await anna.pickResult(id, SECOND);
  await all();
  expect(await annasBusyTimes()).toContainEqual(SECOND);
  await anna.revoke(ids[2] ?? '');
  await all();

  const parties = [
    ...members.map(async ({ name, agent, frames, busy, id: linkId }) => {
      const ends = await Promise.all([anna, agent].map((side) => linkOf(side, linkId)));
      const keys = ends.flatMap(({ address, peer }) => [
        address,
        ...('signingKey' in peer ? [peer.signingKey, peer.sealingKey] : []),
      ]);
      const own = [linkId, ...(await agent.meetings()).map((meeting) => meeting.id)];
      const said = agent === gleb ? ['At the dentist'] : [];
      return {
        name,
        own,
        read: await readBy(agent, frames),
        marks: [name, ...own, ...keys, ...busy.flatMap(spellingsOf), ...said],
      };
    }),
    ...[dina, egor].map(async (guest) => {
      const { own: answer, invite = '' } = await guest.look();
      const { token } = guest.memory();
      const [name, own] = [answer?.name ?? '', invite.split(/[/#]+/).slice(-2)];
      return { name, own, read: await readOnPage(text, guest.received), marks: [name, token, digestOf(token), ...own] };
    }),
  ];
  const everyone = await Promise.all(parties);
  for (const reader of everyone) {
    // The search does find what is there.
    const told = [...reader.own, 'Dinner', spellingsOf(SECOND[0])[0] ?? ''];
    expect(foundIn(reader.read, told), reader.name).toEqual(told);
    const others = everyone.filter((other) => other !== reader).flatMap(({ marks }) => marks);
    expect(foundIn(reader.read, [...others, id, 'declined', 'optional', 'reason']), reader.name).toEqual([]);
  }
});
