import type { Agent } from '../agent/agent.ts';
import type { Person } from '../agent/links/people.ts';
import { CommandFailure } from './failure.ts';

const folded = (name: string): string => name.normalize().toLowerCase();

/** By id, then by whole name, then by one word of a name. A link that has ended counts only if no other fits. */
export async function findPerson(agent: Agent, nameOrId: string): Promise<Person> {
  const people = await agent.people();
  const wanted = folded(nameOrId);
  const current = people.filter(({ state }) => state !== 'revoked' && state !== 'declined');
  const [first, ...others] =
    [
      people.filter(({ id }) => id === nameOrId),
      current.filter(({ name }) => folded(name) === wanted),
      current.filter(({ name }) => folded(name).split(' ').includes(wanted)),
      people.filter(({ name }) => folded(name) === wanted).slice(-1),
    ].find((matches) => matches.length > 0) ?? [];
  if (!first) throw new CommandFailure('person-unknown', `Nobody here is called "${nameOrId}". See "parley people".`);
  if (others.length === 0) return first;
  const ids = [first, ...others].map(({ id }) => id).join(', ');
  throw new CommandFailure('person-ambiguous', `Several people are called "${nameOrId}". Give an id: ${ids}.`);
}
