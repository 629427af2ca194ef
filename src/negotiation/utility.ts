import { entriesOf, TERMS, toUnits, type TermName, type Terms } from '../protocol/deals/terms.ts';
import type { Mandate, Wish } from './mandate.ts';

/** Utilities are sums of quotients, so two that should be equal may differ by this much. */
export const ROUNDING = 1e-9;

export const sum = (numbers: number[]): number => numbers.reduce((total, number) => total + number, 0);
export const clamp = (value: number, least = 0, most = 1): number => Math.max(least, Math.min(most, value));

/** 0 at the limit and 1 at the ideal, and on past both. A value that is missing or not finite is past the limit. */
export function position({ ideal, limit }: Wish, value: number | undefined): number {
  if (value === undefined || !Number.isFinite(value)) return -1;
  if (ideal === limit) return value === ideal ? 1 : -1;
  return (value - limit) / (ideal - limit);
}

/** The value at a position, rounded in its owner's favour to a figure that a person might name. */
export function valueAt(name: TermName, wish: Wish, at: number): number {
  const { ideal, limit } = wish;
  const unit = 1 / 10 ** TERMS[name].decimals;
  const exact = toUnits(name, limit + (ideal - limit) * at);
  if (at >= 1 && position(wish, exact) >= 0) return exact;
  const grain = Math.max(unit, 10 ** Math.floor(Math.log10(Math.abs(ideal - limit) / 200)));
  const grains = Number(((limit + (ideal - limit) * at) / grain).toPrecision(14));
  const rounded = toUnits(name, (ideal > limit ? Math.ceil(grains) : Math.floor(grains)) * grain);
  return position(wish, rounded) > 1 && position(wish, toUnits(name, ideal)) >= 0 ? toUnits(name, ideal) : rounded;
}

/** A mandate's terms, with weights that add up to 1. */
export function wishesOf({ terms }: Mandate): (Wish & { name: TermName })[] {
  const wishes = entriesOf(terms);
  const total = sum(wishes.map(([, { weight }]) => weight));
  return wishes.map(([name, { ideal, limit, weight }]) => ({ name, ideal, limit, weight: weight / total }));
}

export const utility = (mandate: Mandate, terms: Terms): number =>
  clamp(sum(wishesOf(mandate).map((wish) => wish.weight * clamp(position(wish, terms[wish.name])))));

export const pastLimits = (mandate: Mandate, terms: Terms): TermName[] =>
  entriesOf(mandate.terms).flatMap(([name, wish]) => (position(wish, terms[name]) < 0 ? [name] : []));

export const allows = (mandate: Mandate, terms: Terms): boolean =>
  pastLimits(mandate, terms).length === 0 && utility(mandate, terms) >= mandate.walkAway - ROUNDING;
