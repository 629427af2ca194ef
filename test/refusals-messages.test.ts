import { randomBytes, randomUUID } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { requireKeys } from '../src/agent/links/keys.ts';
import type { Envelope } from '../src/protocol/envelope.ts';
import { sign, signingKeyFrom } from '../src/protocol/keys.ts';
import { formatTime } from '../src/time/rfc3339.ts';
import { DAY, MINUTE } from '../src/time/units.ts';
import { insideHub, linkOf, post, refusedEntries, runtimeOf, sealed, sealRaw, stateOf } from './support/backstage.ts';
import { agree, expectFailure, firstDecision, friends, friendsOnTwoHubs, hoursOn } from './support/scenes.ts';
import { settle } from './support/world.ts';

const slot = hoursOn(1, 10);
const [from, to] = [formatTime(slot[0]), formatTime(slot[1])];
const proposal = (linkId: string) =>
  ({ kind: 'tp.meeting.propose', linkId, meetingId: 'm', version: 1, slot }) as const;
const query = (linkId: string) => ({ kind: 'tp.availability.query', linkId, from: slot[0], to: slot[1] }) as const;
const refusal = (code: string) => ({ kind: 'parley.refused', code });

describe('outside the scopes', () => {
  test('the sender refuses what it knows is not allowed', async () => {
    const { anna, boris, linkId } = await friends();
    await anna.setScopes(linkId, ['files']);
    await settle(anna, boris);
    const before = await stateOf(anna, boris);
    for (const args of [
      ['propose', 'Anna', '--at', from],
      ['find', 'Anna', '--from', from, '--to', to],
    ]) {
      expectFailure(await boris.command(...args, '--minutes', '30'), 'outside-scope', 'outside what this link allows');
    }
    await settle(boris, anna);
    expect(await stateOf(anna, boris)).toEqual(before);
  });

  test('the receiver refuses, whatever the sender believes', async () => {
    const { hub, anna, boris, linkId } = await friends();
    await anna.setScopes(linkId, ['files']);
    await settle(anna, boris);
    const before = await stateOf(anna, boris);
    await post(hub, await sealed(boris, proposal(linkId)));
    expect(await post(hub, await sealed(boris, query(linkId), { type: 'query' }))).toEqual(refusal('no-sheet'));
    await settle(anna, boris);
    expect(await stateOf(anna, boris)).toEqual(before);
    expect(await refusedEntries(anna)).toEqual([
      { kind: 'tp.availability.query', refused: 'outside-scope' },
      { kind: 'tp.meeting.propose', refused: 'outside-scope' },
    ]);
  });

  test('a proposal that crossed the narrowing is declined by the agent, and its hold ends', async () => {
    const { anna, boris, linkId } = await friends();
    await anna.setScopes(linkId, []);
    await boris.propose(linkId, { slots: [slot] });
    await settle(boris, anna);
    expect(await anna.meetings()).toEqual([]);
    expect(await boris.meetings()).toMatchObject([{ status: 'declined', ending: { reason: 'outside-scope' } }]);
    expect(await boris.conflictsAt(slot)).toEqual([]);
  });
});

describe('after revocation', () => {
  test('both commands refuse, meetings end, and the sheet is erased', async () => {
    const { anna, boris, linkId } = await friends();
    await agree(anna, boris, linkId, hoursOn(2, 10));
    await boris.askForSheets([linkId]);
    await boris.sync();
    expect((await stateOf(boris))[0]?.sheets).toHaveLength(1);
    await anna.command('revoke', 'Boris');
    await settle(boris, anna);

    const before = await stateOf(anna, boris);
    for (const side of [anna, boris]) {
      expectFailure(await side.command('propose', linkId, '--at', from, '--minutes', '30'), 'link-ended', 'has ended');
      expect(await side.meetings()).toMatchObject([{ status: 'cancelled' }]);
    }
    expect(before).toMatchObject([{ sheets: [] }, { sheets: [], links: [{ state: 'revoked' }] }]);
    expect(await stateOf(anna, boris)).toEqual(before);
  });

  test('the hub drops the sheet, answers with the tombstone, and the agent takes nothing let through', async () => {
    const { hub, anna, boris, linkId } = await friends();
    const inside = insideHub(hub);
    const { address } = await linkOf(anna, linkId);
    expect(await inside.sheetAt(address)).toBeDefined();
    await anna.revoke(linkId);
    await anna.sync();
    const before = await stateOf(anna);

    const late = await sealed(boris, proposal(linkId));
    for (const envelope of [late, await sealed(boris, query(linkId), { type: 'query' })]) {
      expect(await post(hub, envelope)).toMatchObject({ envelope: { type: 'tombstone' } });
    }
    expect([await inside.sheetAt(address), await inside.inboxSize(anna)]).toEqual([undefined, 0]);
    await inside.letThrough(anna, late);
    expect(await stateOf(anna)).toEqual(before);
  });

  test('the hub drops what waited in either direction', async () => {
    const { annasHub, borissHub, start, anna, boris, linkId } = await friendsOnTwoHubs();
    const inside = insideHub(annasHub);
    await borissHub.close();
    await anna.propose(linkId, { slots: [slot] });
    await anna.sync();
    expect(await inside.forwardQueues()).toHaveLength(1);

    // A message that lands after the device's last look is left for the hub to drop.
    const incoming = await sealed(boris, proposal(linkId));
    const { commit } = anna.ports.store;
    await anna.revoke(linkId);
    anna.ports.store.commit = async (writes) => {
      anna.ports.store.commit = commit;
      expect(await post(annasHub, incoming)).toEqual({ kind: 'parley.taken' });
      return commit(writes);
    };
    await anna.sync();
    expect(await inside.inboxSize(anna)).toBe(0);

    await start(borissHub.port, borissHub.data);
    await expect.poll(inside.forwardQueues, { timeout: 20_000 }).toEqual([]);
    await boris.sync();
    expect(await boris.people()).toMatchObject([{ state: 'revoked' }]);
    expect(await boris.meetings()).toEqual([]);
  });
});

describe('a forged, altered or replayed envelope', () => {
  async function withFakes() {
    const scene = await friends();
    const { boris, linkId } = scene;
    const genuine = await sealed(boris, proposal(linkId));
    const stranger = signingKeyFrom(randomBytes(32));
    const { sig: _sig, ...signed } = genuine;
    const body = genuine.encrypted_body;
    const fakes: [Envelope, string][] = [
      [await sealed(boris, proposal(linkId), { from: stranger }), 'not-allowed'],
      [{ ...genuine, sig: sign('envelope', signed, stranger) }, 'bad-signature'],
      [{ ...genuine, encrypted_body: (body.startsWith('A') ? 'B' : 'A') + body.slice(1) }, 'bad-signature'],
      [{ ...genuine, id: randomUUID() }, 'bad-signature'],
      [{ ...genuine, type: 'quiet' }, 'bad-signature'],
      [{ ...genuine, created_at: formatTime(Date.now() - MINUTE) }, 'bad-signature'],
    ];
    return { ...scene, genuine, fakes };
  }

  test('is refused at the A2A endpoint', async () => {
    const { hub, anna, boris, linkId, genuine, fakes } = await withFakes();
    const dated = (offset: number) => sealed(boris, proposal(linkId), { now: Date.now() + offset });
    fakes.push([await dated(-31 * DAY), 'stale'], [await dated(10 * MINUTE), 'stale']);
    for (const [fake, code] of fakes) expect(await post(hub, fake)).toEqual(refusal(code));
    expect(await post(hub, genuine, (await linkOf(boris, linkId)).address)).toEqual(refusal('not-allowed'));
    expect(await insideHub(hub).inboxSize(anna)).toBe(0);
  });

  test('is refused by the agent when a hub lets it through, and does not shut out the real one', async () => {
    const { hub, anna, boris, genuine, fakes } = await withFakes();
    const inside = insideHub(hub);
    const before = await stateOf(anna, boris);
    for (const [fake] of fakes) await inside.letThrough(anna, fake);
    await settle(anna, boris);
    expect(await stateOf(anna, boris)).toEqual(before);
    expect(await refusedEntries(anna)).toEqual(fakes.map(() => ({ kind: 'unreadable', refused: 'forged' })));
    await inside.letThrough(anna, genuine);
    expect(await anna.pending()).toHaveLength(1);
  });

  test('does not open under another id, even when its sender signs it again', async () => {
    const { hub, anna, boris, linkId, genuine } = await withFakes();
    const { address } = await linkOf(boris, linkId);
    const { signing } = await runtimeOf(boris).view((view) => requireKeys(view, address));
    const { sig: _sig, ...signed } = { ...genuine, id: randomUUID() };
    await post(hub, { ...signed, sig: sign('envelope', signed, signing) });
    await anna.sync();
    expect(await refusedEntries(anna)).toEqual([{ kind: 'unreadable', refused: 'malformed' }]);
  });

  test('takes effect once, inside and after the ten minutes that a hub remembers', async () => {
    const { world, hub, anna, boris, linkId, skip } = await friends();
    // A refusal has no version, so only the memory of its id can keep a copy out of the log.
    const envelope = await sealed(boris, { kind: 'parley.refusal', linkId, messageId: randomUUID(), code: 'once' });
    await post(hub, envelope);
    await settle(anna, boris);
    expect((await anna.log())[0]).toMatchObject({ reason: 'once' });
    const before = [await stateOf(anna, boris), await anna.log()];

    expect(await post(hub, envelope)).toEqual({ kind: 'parley.taken', duplicate: true });
    await insideHub(hub, world.now).letThrough(anna, envelope);
    await skip(11 * MINUTE);
    expect(await post(hub, envelope)).toEqual({ kind: 'parley.taken' });
    await settle(anna, boris);
    expect([await stateOf(anna, boris), await anna.log()]).toEqual(before);
  });

  test('does not fetch the sheet a second time', async () => {
    const { hub, boris, linkId, skip } = await friends();
    const envelope = await sealed(boris, query(linkId), { type: 'query' });
    expect(await post(hub, envelope)).toMatchObject({ envelope: { type: 'sheet' } });
    expect(await post(hub, envelope)).toEqual({ kind: 'parley.taken', duplicate: true });
    await skip(11 * MINUTE);
    expect(await post(hub, envelope)).toEqual(refusal('stale'));
  });
});

test('an unknown kind is refused and harms nothing, while an unknown field is ignored', async () => {
  const { hub, anna, boris, linkId } = await friends();
  const before = await stateOf(anna, boris);
  await post(hub, await sealRaw(boris, linkId, { kind: 'parley.teleport', linkId }));
  await settle(anna, boris);
  expect(await stateOf(anna, boris)).toEqual(before);
  expect((await boris.log())[0]).toMatchObject({ kind: 'parley.refusal', reason: 'unknown-kind' });

  await post(hub, await sealRaw(boris, linkId, { ...proposal(linkId), slot: [from, to], mood: 'sunny' }));
  await anna.sync();
  expect(await firstDecision(anna)).toMatchObject({ shown: { slots: [slot] } });
});

test('a proposal whose version leaves no room for a counter-proposal is refused', async () => {
  const { hub, anna, boris, linkId } = await friends();
  await post(hub, await sealed(boris, { ...proposal(linkId), version: 2 ** 50 }));
  await settle(anna, boris);
  expect(await anna.meetings()).toEqual([]);
  expect(await refusedEntries(anna)).toEqual([{ kind: 'tp.meeting.propose', refused: 'malformed' }]);
});
