import type { Person } from '../request.ts';

interface Linked extends Person {
  givenName: string;
  state: string;
}

/** Nothing can be asked of a person whose link is pending, expired or ended. */
export const askable = <P extends Linked>(people: readonly P[]): P[] =>
  people.filter(({ state }) => state === 'active');

/** The names that a phrase may use: mine for each person first, and then their own. */
export const knownNames = (people: readonly Linked[]): Person[] =>
  askable(people).flatMap(({ id, name, givenName }) =>
    [...new Set([name, givenName])].map((known) => ({ id, name: known })),
  );
