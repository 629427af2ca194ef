import { expect, test } from 'vitest';
import { formatInterval } from '../src/time/rfc3339.ts';
import { startMockPeer } from './support/mock-peer.ts';
import { emptyDevice } from './support/moving.ts';
import { callerOf } from './support/plain-caller.ts';
import { freePort } from './support/processes.ts';
import { hoursOn } from './support/scenes.ts';
import { createWorld } from './support/world.ts';

const proposal = { kind: 'tp.meeting.propose', linkId: 'lk_7f3a', slot: formatInterval(hoursOn(1, 10)) };

async function plainLink() {
  const [world, peer, port] = [createWorld(), await startMockPeer(), await freePort()];
  const allowedHosts = [peer.host, `127.0.0.1:${port}`];
  const hub = await world.hub({ port, allowedHosts });
  const anna = await world.person(hub, 'Anna');
  const id = (await anna.join(peer.invite)) ?? '';
  await expect
    .poll(() => anna.sync().then(() => anna.person(id)), { timeout: 20_000 })
    .toMatchObject({ state: 'active' });
  const backup = await anna.makeBackup();
  const address = peer.calls[0]?.params.message?.metadata?.agentCard.replace(/\.well-known.*/, '') ?? '';

  async function restoreAt({ url }: { url: string }) {
    const phone = emptyDevice(world.now);
    await phone.restore(backup, { hubUrl: url, keep: [id] });
    await phone.sync();
    await phone.sync();
    return phone;
  }
  return { hub, otherHub: await world.hub({ allowedHosts }), anna, id, restoreAt, caller: callerOf(address) };
}

test('a plain link survives at the same hub, with what came while the phone was lost', async () => {
  const { hub, id, restoreAt, caller } = await plainLink();
  await caller.send(proposal);
  const phone = await restoreAt(hub);
  expect(await phone.person(id)).toMatchObject({ state: 'active', catchingUp: false, tellYourself: undefined });
  expect(await phone.pending()).toMatchObject([{ kind: 'tp.meeting.propose' }]);
});

test('at another hub the person is asked to tell them, and the old address takes no more', async () => {
  const { otherHub, id, restoreAt, caller } = await plainLink();
  expect(await (await restoreAt(otherHub)).person(id)).toMatchObject({ state: 'active', tellYourself: 'new-hub' });
  expect(await caller.send(proposal)).toMatchObject({ status: { state: 'TASK_STATE_REJECTED' } });
});

test.each(['hub', 'otherHub'] as const)('one that ended after the backup stays ended at the %s', async (where) => {
  const { anna, id, restoreAt, ...hubs } = await plainLink();
  await anna.revoke(id);
  await anna.sync();
  expect((await (await restoreAt(hubs[where])).person(id))?.state).toBe('revoked');
});
