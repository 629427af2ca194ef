import { hints } from '../grammar/hints.ts';
import { is, only, type Part, type Role } from '../grammar/meaning.ts';
import type { Action, Person } from '../request.ts';
import type { Token } from '../words/tokens.ts';

interface SettledPeople {
  people: Person[];
  used: Part[];
  /** Names that fit more than one person. */
  doubts: Part<'person'>[];
}

type Ranks = (Role | undefined)[][];

/** In "send Boris the contract, and to Kate" and «Марии и Борису» the recipient is added to a name with no role. */
function addsRecipient(parts: readonly Part[]): boolean {
  const index = parts.findIndex((part) => is(part, 'person') && part.role === 'recipient');
  return is(parts[index - 1], 'and') || (is(parts[index - 1], 'pause') && is(parts[index - 2], 'person'));
}

/** The roles that make someone a party to an action. A later rank counts only if nobody is in an earlier one. */
function ranksFor(action: Action, parts: readonly Part[], tokens: readonly Token[]): Ranks {
  if (action === 'send') {
    const marked: Role[] = hints('shares', tokens) ? ['recipient', 'company'] : ['recipient'];
    return [addsRecipient(parts) ? [...marked, undefined] : marked, [undefined], ['told', 'secondary']];
  }
  if (action === 'arrived')
    return [
      [undefined, 'told', 'recipient'],
      ['company', 'secondary'],
    ];
  if (action === 'revoke') return [[undefined, 'company', 'recipient', 'source', 'secondary']];
  const guests: Ranks[number] = [undefined, 'company', 'recipient'];
  const others: Role[] = action === 'cancel' ? ['told', 'secondary', 'source'] : ['told', 'secondary'];
  return [hints('summons', tokens) ? [...guests, 'told'] : guests, others];
}

/** In "send Boris the Anna contract" only the first list of names gets the file. */
function firstList(named: Part<'person'>[], parts: readonly Part[]): Part<'person'>[] {
  const start = parts.findIndex((part) => part === named[0]);
  const isApart = (part: Part, index: number) =>
    index > start &&
    (!is(part, 'person', 'and', 'pause') ||
      (is(parts[index - 1], 'person') && is(part, 'person') && parts[index - 1]?.end !== part.start));
  const end = parts.find(isApart)?.start ?? Infinity;
  return named.filter((part) => part.role ?? part.start < end);
}

export function settlePeople(parts: readonly Part[], action: Action, tokens: readonly Token[]): SettledPeople {
  const mentioned = only(parts, 'person').filter(({ negation }) => !negation);
  const ranked =
    ranksFor(action, parts, tokens)
      .map((roles) => mentioned.filter(({ role }) => roles.includes(role)))
      .find((rank) => rank.length > 0) ?? [];
  const named = action === 'send' ? firstList(ranked, parts) : ranked;
  const certain = named.filter(({ options }) => options.length === 1);
  // "Dinner at Mum's" is with Mum, while "coffee with Boris at Anna's" is only at her place.
  const hosts = only(parts, 'place').flatMap(({ host }) => (host?.length === 1 ? host : []));
  const people = [...new Set(mentioned.length > 0 ? certain.flatMap(({ options }) => options) : hosts)];
  const repeated = mentioned.filter(
    ({ options, role }) => role !== 'aside' && options.every((one) => people.includes(one)),
  );
  return {
    people,
    used: [
      ...repeated,
      ...(named.length > 0 ? only(parts, 'pronoun').filter((part) => !joinsPeople(parts, part)) : []),
    ],
    doubts: named.filter(({ options }) => options.length > 1),
  };
}

/** "Boris and them" adds someone, unlike "ask Boris if he is free". */
function joinsPeople(parts: readonly Part[], pronoun: Part): boolean {
  const index = parts.indexOf(pronoun);
  return [-1, 1].some((step) => is(parts[index + step], 'and') && is(parts[index + 2 * step], 'person'));
}
