import { actionFor, type Decision } from '../../../src/agent/decisions.ts';
import { SCOPES, type Scope } from '../../../src/protocol/scopes.ts';
import type { Person, World } from '../world/world.ts';
import { approve } from './approving.ts';
import { tap } from './diary.ts';
import { optionOn, type Option, type Turn } from './screen.ts';

const someScopes = ({ chance }: World): Scope[] =>
  SCOPES.filter((scope) => chance.odds(scope === 'meeting' ? 0.7 : 0.6));

export const invite = (world: World, person: Person) =>
  tap(world, person, { act: 'invite' }, async (agent, entry) => (entry.invite = (await agent.createInvite()).link));

export const join = (world: World, person: Person, text: string) =>
  tap(world, person, { act: 'join', invite: text, note: `n${world.diary.length}` }, async (agent, entry) => {
    entry.link = await agent.join(text, { purpose: entry.note });
    if (!entry.link) world.trace.reach('join queued');
  });

export function accept(world: World, person: Person, request: Decision, scopes: Scope[] = [...SCOPES]) {
  const days = world.chance.oneOf(1, 1, 30, 365);
  const intent = { act: 'accept', link: request.from.id, scopes, days } as const;
  return approve(world, person, intent, actionFor(request, { scopes, days }));
}

export function linkOptions({ world, person, screen }: Turn): Option[] {
  const { chance, diary } = world;
  const invites = diary.filter(({ act, outcome }) => act === 'invite' && outcome === 'done');
  const joinsOf = (text?: string) => diary.filter(({ act, invite: used }) => act === 'join' && used === text);
  const theirs = invites.findLast((made) => made.person !== person)?.invite;
  const mine = invites.findLast((made) => made.person === person && joinsOf(made.invite).length === 0)?.invite;
  const request = screen.decisions.find(({ kind }) => kind === 'tp.link.request');
  const renewal = screen.decisions.find(({ kind }) => kind === 'parley.link.renew');
  const active = chance.pick(screen.links.filter(({ state }) => state === 'active' || state === 'expired'));
  const open = chance.pick(screen.links.filter(({ state }) => state !== 'revoked' && state !== 'declined'));

  function renew(link: string) {
    const days = chance.oneOf(2, 60, 365);
    return approve(world, person, { act: 'renew', link, days }, { kind: 'parley.link.renew', linkId: link, days });
  }

  /** Each switch is a message, and a later one can overtake an earlier. */
  async function flipSwitches(link: string): Promise<void> {
    for (let flips = chance.between(1, 2); flips > 0; flips--) {
      const scopes = someScopes(world);
      await tap(world, person, { act: 'scopes', link, scopes }, (agent) => agent.setScopes(link, scopes));
      await world.clock.pass(200);
    }
  }

  return [
    [active ? 0.4 : 1, () => invite(world, person)],
    ...optionOn(theirs, joinsOf(theirs).length === 0 ? 8 : 0.3, (text) => join(world, person, text)),
    ...optionOn(mine, 0.5, (text) =>
      tap(world, person, { act: 'withdraw', invite: text }, (agent) => agent.withdrawInvite(text.split('/')[4] ?? '')),
    ),
    ...optionOn(request, 10, (shown) => accept(world, person, shown, someScopes(world))),
    ...optionOn(request, 4, (shown) =>
      tap(world, person, { act: 'decline link', link: shown.from.id }, (agent) => agent.decline(shown)),
    ),
    ...optionOn(renewal, 4, ({ from }) => (world.trace.reach('asked to renew'), renew(from.id))),
    ...optionOn(active, 0.4, ({ id }) => renew(id)),
    ...optionOn(active, 1.1, ({ id }) => flipSwitches(id)),
    ...optionOn(open, 0.5, ({ id }) => tap(world, person, { act: 'revoke', link: id }, (agent) => agent.revoke(id))),
  ];
}
