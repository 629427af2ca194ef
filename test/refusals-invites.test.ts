import { expect, test } from 'vitest';
import { askToLink } from '../src/agent/links/joining.ts';
import { requireInviteLink, type SealedOffer } from '../src/agent/links/offers.ts';
import { inviteLink } from '../src/protocol/invite.ts';
import { HOUR } from '../src/time/units.ts';
import { refusedEntries, runtimeOf, stateOf } from './support/backstage.ts';
import { expectFailure, player, strangers, type Player } from './support/scenes.ts';
import { settle } from './support/world.ts';

async function invited() {
  const scene = await strangers();
  const invite = await scene.anna.createInvite();
  await scene.anna.sync();

  async function expectRefused(joiner: Player, text: string, code: string, message: string): Promise<void> {
    const before = await stateOf(scene.anna, joiner);
    expectFailure(await joiner.command('join', text), code, message);
    await settle(joiner, scene.anna);
    expect(await stateOf(scene.anna, joiner)).toEqual(before);
  }
  return { ...scene, invite, expectRefused };
}

test('a used invite', async () => {
  const { world, hub, anna, boris, invite, expectRefused } = await invited();
  await boris.join(invite.link);
  await settle(boris, anna);
  await expectRefused(await player(world, hub, 'Vera'), invite.link, 'invite-used', 'has already been used');
  await expectRefused(boris, invite.link, 'invite-joined', 'You have already answered');
});

test('an expired invite, which still opened an hour before', async () => {
  const { boris, invite, skip, expectRefused } = await invited();
  await skip(71 * HOUR);
  expect((await boris.lookUpInvite(invite.link)).offer?.displayName).toBe('Anna');
  await skip(HOUR);
  await expectRefused(boris, invite.link, 'invite-expired', 'has expired');
});

test('a withdrawn invite', async () => {
  const { anna, boris, invite, expectRefused } = await invited();
  expect((await anna.command('invite', 'withdraw', invite.id)).exitCode).toBe(0);
  await expectRefused(boris, invite.link, 'invite-withdrawn', 'was withdrawn');
});

test('an invite withdrawn before the hub heard of it', async () => {
  const { anna, boris, invite } = await invited();
  await anna.withdrawInvite(invite.id);
  await boris.join(invite.link);
  await settle(boris, anna);
  expect(await anna.pending()).toEqual([]);
  expect(await boris.people()).toMatchObject([{ state: 'declined', ended: { reason: 'invite-withdrawn' } }]);
});

test('a mistyped invite', async () => {
  const { boris, invite, expectRefused } = await invited();
  const { link } = invite;
  const typoAt = (index: number) => link.slice(0, index) + (link[index] === 'a' ? 'b' : 'a') + link.slice(index + 1);
  const wrongSecret = inviteLink(link.replace(/#.*/, ''), 'a'.repeat(26));
  for (const text of [typoAt(link.length - 12), typoAt(link.indexOf('#') - 5), link.slice(0, -9), wrongSecret]) {
    await expectRefused(boris, text, 'invite-mistyped', 'mistyped or cut short');
  }
  await expectRefused(boris, 'hello', 'not-an-invite', 'not a Parley invite');
});

test('an invite whose address no hub would take is not queued, where it would fail every exchange', async () => {
  const { hub, boris, invite } = await invited();
  await hub.close();
  const overlong = inviteLink(`http://127.0.0.1:${'0'.repeat(300)}${hub.port}/a/${invite.id}/`, 'a'.repeat(26));
  await expect(boris.join(overlong)).rejects.toMatchObject({ code: 'invite-mistyped' });
  expect(await boris.waitingJoins()).toEqual([]);
});

test("one's own invite", async () => {
  const { anna, invite, expectRefused } = await invited();
  await expectRefused(anna, invite.link, 'invite-own', 'your own invite');
});

test('of two people racing for one invite, one is refused and the inviter is told', async () => {
  const { world, hub, anna, boris, invite } = await invited();
  const vera = await player(world, hub, 'Vera');
  await Promise.all([boris.join(invite.link), vera.join(invite.link)]);
  await Promise.all([boris.sync(), vera.sync()]);
  await settle(anna, boris, vera);

  const [asking, ...others] = await anna.people();
  const [winner, loser, loserName] = asking?.name === 'Boris' ? [boris, vera, 'Vera'] : [vera, boris, 'Boris'];
  expect(others).toEqual([]);
  expect(await winner.people()).toMatchObject([{ state: 'pending', digits: asking?.digits }]);
  expect(await loser.people()).toMatchObject([{ state: 'declined', ended: { reason: 'invite-used' } }]);
  expect(await anna.news()).toMatchObject([{ refused: 'invite-used', person: { name: loserName } }]);
  expect(JSON.parse((await anna.command('log')).stdout)).toContainEqual(
    expect.objectContaining({ kind: 'tp.link.request', refused: 'invite-used' }),
  );
});

test('a request without the secret changes nothing, and the invite still works', async () => {
  const { anna, boris, invite } = await invited();
  const real = requireInviteLink(invite.link);
  const { offer } = await boris.lookUpInvite(invite.link);
  const secret = 'a'.repeat(26);
  const guessed = { ...real, secret, text: inviteLink(real.url, secret) };
  const before = await stateOf(anna);
  await runtimeOf(boris).step('person', (step) => askToLink(step, guessed, offer as SealedOffer, {}));
  await settle(boris, anna);
  expect(await stateOf(anna)).toEqual(before);
  expect(await refusedEntries(anna)).toEqual([]);

  await boris.join(invite.link);
  await settle(boris, anna);
  expect(await anna.pending()).toHaveLength(1);
});
