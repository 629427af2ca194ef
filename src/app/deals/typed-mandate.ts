import type { Mandate, MandateDraft } from '../../negotiation/mandate.ts';
import { clamp } from '../../negotiation/utility.ts';
import { entriesOf, TERMS, toUnits, type ByTerm, type TermName, type Terms } from '../../protocol/deals/terms.ts';
import { asTyped, valueIn, type Misread } from './typed-terms.ts';

export interface TypedWish {
  /** Empty where the term does not matter. */
  limit: string;
  /** Until the person types one, it follows the limit. */
  hope?: string;
}

/** A buyer's mandate as it stands in the form. */
export interface TypedMandate extends Pick<Mandate, 'strategy' | 'maxRounds' | 'walkAway'> {
  wishes: ByTerm<TypedWish>;
  mattersMost?: TermName;
}

export interface Flaw {
  field: keyof TypedWish;
  why: Misread | 'crossed' | 'missing';
}

const HOPED_DISCOUNT = 0.15;
const USUAL_DAYS = '14';
const WEIGHT_OF_MOST = 3;

export const isLessBetter = (name: TermName): boolean => name === 'price_rub' || name === 'delivery_days';

const inRange = (name: TermName, value: number) => toUnits(name, clamp(value, TERMS[name].least, TERMS[name].most));

export function usualHope(name: TermName, limit: number, cheapest = Infinity): number {
  const hopes = {
    price_rub: Number((Math.min(limit, cheapest) * (1 - HOPED_DISCOUNT)).toPrecision(2)),
    delivery_days: limit / 3,
    sla_uptime: (1 + limit) / 2,
    payment_days: limit + 14,
    penalty_pct: limit + 5,
  };
  return inRange(name, hopes[name]);
}

/** It starts at the lowest price on a tag, so that as it stands it never pays more than buying outright would. */
export const firstMandate = (cheapest: number | undefined, locale: string): TypedMandate => ({
  wishes: {
    price_rub: { limit: cheapest === undefined ? '' : asTyped('price_rub', cheapest, locale) },
    delivery_days: { limit: USUAL_DAYS },
    payment_days: { limit: '' },
    penalty_pct: { limit: '' },
    sla_uptime: { limit: '' },
  },
  mattersMost: 'price_rub',
  strategy: 'trade-off',
  maxRounds: 6,
  walkAway: 0,
});

export function typedFrom({ terms, strategy, maxRounds, walkAway }: Mandate, locale: string): TypedMandate {
  const all = entriesOf(terms);
  const wishes = all.map(([name, { ideal, limit }]) => [
    name,
    { hope: asTyped(name, ideal, locale), limit: asTyped(name, limit, locale) },
  ]);
  const mattersMost = all.find(([, { weight }]) => weight === WEIGHT_OF_MOST)?.[0];
  return { wishes: Object.fromEntries(wishes), mattersMost, strategy, maxRounds, walkAway };
}

export const limitsOf = (terms: ByTerm<{ limit: number }>): Terms =>
  Object.fromEntries(entriesOf(terms).map(([name, { limit }]) => [name, limit]));

function wishIn(name: TermName, typed: TypedWish, cheapest?: number): Flaw | { ideal: number; limit: number } {
  if (!typed.limit.trim()) return { field: 'limit', why: 'missing' };
  const limit = valueIn(name, typed.limit);
  if (typeof limit === 'string') return { field: 'limit', why: limit };
  const hope = typed.hope?.trim() ? valueIn(name, typed.hope) : usualHope(name, limit, cheapest);
  if (typeof hope === 'string') return { field: 'hope', why: hope };
  const step = (isLessBetter(name) ? -1 : 1) / 10 ** TERMS[name].decimals;
  if ((hope - limit) * step < 0) return { field: 'hope', why: 'crossed' };
  // An ideal at the limit would mean that value alone, and "within ten days" must take seven.
  return { ideal: hope === limit ? inRange(name, limit + step) : hope, limit };
}

/** The draft is whole only where there are no flaws. A term that is not `required` may be left empty. */
export function readMandate({ wishes, mattersMost, ...pace }: TypedMandate, required: TermName[], cheapest?: number) {
  const draft: MandateDraft = { terms: {}, ...pace };
  const flaws: ByTerm<Flaw> = {};
  for (const [name, typed] of entriesOf(wishes)) {
    if (!required.includes(name) && !typed.limit.trim() && !typed.hope?.trim()) continue;
    const wish = wishIn(name, typed, cheapest);
    if ('why' in wish) flaws[name] = wish;
    else draft.terms[name] = { ...wish, weight: name === mattersMost ? WEIGHT_OF_MOST : 1 };
  }
  return { draft, flaws };
}
