import type { Action } from '../../../src/agent/gate.ts';
import { expect } from '../checks/violation.ts';
import type { Person, World } from '../world/world.ts';
import { tap, type Intent, type Tap } from './diary.ts';

/** A level-3 action. Now and then a faulty screen first tries it without a fitting approval, or repeats it. */
export async function approve(world: World, person: Person, intent: Intent, action: Action): Promise<Tap> {
  const { chance, faults } = world;
  const linkId = 'linkId' in action ? action.linkId : '';
  const cheats = faults.areOn && chance.odds(0.15);

  async function cheat(how: string, work: Parameters<typeof tap>[3]): Promise<void> {
    const { outcome } = await tap(world, person, { act: 'cheat', link: linkId, note: how }, work);
    expect(outcome !== 'done', 'approval', () => `${person.name} could do ${action.kind} with ${how}`);
    world.trace.reach(how);
  }

  if (cheats && chance.odds(0.5)) await cheat('no approval', (agent) => agent.perform(action, 'none'));
  else if (cheats) {
    const other: Action = { kind: 'parley.link.renew', linkId, days: 7 };
    await cheat('another approval', async (agent) => agent.perform(action, await agent.approve(other)));
  }

  let approval = '';
  const entry = await tap(world, person, intent, async (agent, written) => {
    approval = await agent.approve(action);
    written.clockRead = [agent.now()];
    await agent.perform(action, approval);
    written.clockRead.push(agent.now());
  });
  if (cheats && entry.outcome === 'done') await cheat('a used approval', (agent) => agent.perform(action, approval));
  return entry;
}
