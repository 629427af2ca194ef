import { MAX_ROUNDS, TERM_NAMES, TERMS, type ByTerm, type TermName } from '../protocol/deals/terms.ts';

export const STRATEGIES = ['trade-off', 'boulware', 'linear', 'conceder'] as const;
export type Strategy = (typeof STRATEGIES)[number];

/** Better lies from `limit` towards `ideal`. Where they are equal, only that value will do. */
export interface Wish {
  ideal: number;
  limit: number;
  /** Only its ratio to the other weights counts. */
  weight: number;
}

export interface Mandate {
  terms: ByTerm<Wish>;
  maxRounds: number;
  /** No deal is made below this utility. */
  walkAway: number;
  strategy: Strategy;
  /** λ: the share of its room that a plain curve gives up in its first offer. */
  firstConcession: number;
  onDeadlock: 'ask' | 'leave';
}

export type MandateDraft = Partial<Omit<Mandate, 'terms'>> & {
  terms: ByTerm<Omit<Wish, 'weight'> & { weight?: number }>;
};

export class MandateError extends Error {
  readonly code = 'bad-mandate';
  /** As `terms.price_rub.limit`. */
  readonly field: string;
  readonly problem: string;

  constructor(field: string, problem: string) {
    super(`${field ? `"${field}"` : 'The mandate'} ${problem}.`);
    this.field = field;
    this.problem = problem;
  }
}

const DEFAULTS = { maxRounds: 6, walkAway: 0, strategy: 'trade-off', firstConcession: 0, onDeadlock: 'ask' } as const;

const found = (value: unknown): string =>
  value === undefined
    ? 'but is missing'
    : `not ${(typeof value === 'number' ? String(value) : JSON.stringify(value)).slice(0, 40)}`;

/** A mistyped name is refused, since passing over it could drop a limit. */
function fieldsOf(value: unknown, path: string, known: readonly string[]): Record<string, unknown> {
  if (typeof value !== 'object' || !value || Array.isArray(value)) {
    throw new MandateError(path, `must be an object, ${found(value)}`);
  }
  const stranger = Object.keys(value).find((name) => !known.includes(name));
  if (stranger === undefined) return Object.fromEntries(Object.entries(value).filter(([, set]) => set !== undefined));
  throw new MandateError(path, `has no field "${stranger.slice(0, 40)}"; it takes ${known.join(', ')}`);
}

function numberIn(value: unknown, path: string, least: number, most: number): number {
  if (typeof value === 'number' && value >= least && value <= most) return value;
  throw new MandateError(path, `must be a number from ${least} to ${most}, ${found(value)}`);
}

function oneOf<T extends string>(value: unknown, path: string, choices: readonly T[]): T {
  const choice = choices.find((candidate) => candidate === value);
  if (choice) return choice;
  throw new MandateError(path, `must be one of ${choices.join(', ')}, ${found(value)}`);
}

function parseWish(name: TermName, data: unknown): Wish {
  const path = `terms.${name}`;
  const given = fieldsOf(data, path, ['ideal', 'limit', 'weight']);
  const { least, most, decimals } = TERMS[name];
  const ideal = numberIn(given.ideal, `${path}.ideal`, least, most);
  const limit = numberIn(given.limit, `${path}.limit`, least, most);
  const units = [ideal, limit].map((value) => Number((value * 10 ** decimals).toPrecision(15)));
  if (Math.ceil(Math.min(...units)) > Math.max(...units)) {
    throw new MandateError(path, `leaves no value to offer: it goes in steps of ${1 / 10 ** decimals}`);
  }
  return { ideal, limit, weight: numberIn(given.weight ?? 1, `${path}.weight`, 0, 1e9) };
}

function parseWishes(data: unknown): ByTerm<Wish> {
  const given = fieldsOf(data, 'terms', TERM_NAMES);
  const names = TERM_NAMES.filter((name) => name in given);
  if (names.length === 0) throw new MandateError('terms', `must have at least one of ${TERM_NAMES.join(', ')}`);
  const wishes = names.map((name) => [name, parseWish(name, given[name])] as const);
  const unweighted = names.filter((name) => (given[name] as Partial<Wish>).weight === undefined);
  if (unweighted.length > 0 && unweighted.length < names.length) {
    throw new MandateError(`terms.${unweighted[0]}.weight`, 'is missing: give every term a weight, or none');
  }
  if (wishes.every(([, { weight }]) => weight === 0)) throw new MandateError('terms', 'must have a weight above 0');
  return Object.fromEntries(wishes);
}

/** Checks a mandate and fills in its defaults. Throws a `MandateError` that names the field. */
export function parseMandate(data: unknown): Mandate {
  const given = { terms: undefined, ...DEFAULTS, ...fieldsOf(data, '', ['terms', ...Object.keys(DEFAULTS)]) };
  const maxRounds = numberIn(given.maxRounds, 'maxRounds', 1, MAX_ROUNDS);
  if (!Number.isInteger(maxRounds)) throw new MandateError('maxRounds', `must be a whole number, not ${maxRounds}`);
  return {
    terms: parseWishes(given.terms),
    maxRounds,
    walkAway: numberIn(given.walkAway, 'walkAway', 0, 1),
    strategy: oneOf(given.strategy, 'strategy', STRATEGIES),
    firstConcession: numberIn(given.firstConcession, 'firstConcession', 0, 1),
    onDeadlock: oneOf(given.onDeadlock, 'onDeadlock', ['ask', 'leave']),
  };
}
