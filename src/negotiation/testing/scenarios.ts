import { TERM_NAMES, toUnits, type Role, type TermName } from '../../protocol/deals/terms.ts';
import { parseMandate, type Mandate, type MandateDraft } from '../mandate.ts';

export type Pair = Record<Role, Mandate>;
export type Chance = () => number;

/** Park and Miller's generator. */
export function chanceFrom(seed: number): Chance {
  let state = (seed * 7919 + 104_729) % 2_147_483_647;
  return () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
}

/** From the end that a buyer likes to the end that a seller likes. */
const SPANS: Record<TermName, [number, number]> = {
  price_rub: [20_000, 90_000],
  delivery_days: [1, 90],
  sla_uptime: [0.9999, 0.9],
  payment_days: [120, 0],
  penalty_pct: [30, 0],
};

export interface Family {
  terms: number;
  maxRounds: number;
  walkAway: number;
  /** How much of the way between the two ideals both sides can live with. Below 0, the limits do not meet. */
  overlap: [least: number, most: number];
  /** Higher makes the weights more lopsided. */
  skew: number;
  /** The share of terms on which each side's ideal is better than the other hopes for. */
  crossed: number;
}

export const USUAL: Family = { terms: 5, maxRounds: 6, walkAway: 0.25, overlap: [0.3, 0.9], skew: 1, crossed: 0 };

export const FAMILIES: Record<string, Family> = {
  'five terms': USUAL,
  'two terms': { ...USUAL, terms: 2, walkAway: 0.1 },
  'price alone': { ...USUAL, terms: 1, walkAway: 0 },
  '1 round': { ...USUAL, maxRounds: 1 },
  '2 rounds': { ...USUAL, maxRounds: 2 },
  '3 rounds': { ...USUAL, maxRounds: 3 },
  '4 rounds': { ...USUAL, maxRounds: 4 },
  '12 rounds': { ...USUAL, maxRounds: 12 },
  'walk-away 0': { ...USUAL, walkAway: 0 },
  'walk-away 0.45': { ...USUAL, walkAway: 0.45 },
  'lopsided weights': { ...USUAL, skew: 3 },
  'narrow overlaps': { ...USUAL, overlap: [0.05, 0.25], walkAway: 0 },
  'price alone, narrow overlap': { ...USUAL, terms: 1, overlap: [0.05, 0.25], walkAway: 0 },
  'ideals that cross': { ...USUAL, crossed: 0.4 },
};

function scenario(family: Family, chance: Chance): Pair {
  const between = (least: number, most: number) => least + (most - least) * chance();
  const weight = () => 0.02 + (-Math.log(chance())) ** family.skew;
  const buyer: MandateDraft['terms'] = {};
  const seller: MandateDraft['terms'] = {};
  for (const name of TERM_NAMES.slice(0, family.terms)) {
    const [from, to] = SPANS[name];
    const [near, far] = [between(0, 0.25), between(0.75, 1)];
    const at = (share: number) => toUnits(name, from + (to - from) * (near + (far - near) * share));
    const overlap = between(...family.overlap);
    const start = (1 - overlap) * between(0.15, 0.85);
    const isCrossed = chance() < family.crossed;
    buyer[name] = { ideal: at(isCrossed ? 0.55 : 0), limit: at(isCrossed ? 1 : start + overlap), weight: weight() };
    seller[name] = { ideal: at(isCrossed ? 0.45 : 1), limit: at(isCrossed ? 0 : start), weight: weight() };
  }
  const { maxRounds, walkAway } = family;
  return {
    buyer: parseMandate({ maxRounds, walkAway, terms: buyer }),
    seller: parseMandate({ maxRounds, walkAway, terms: seller }),
  };
}

export function scenarios(family: Family, count: number, seed = 1): Pair[] {
  const chance = chanceFrom(seed);
  return Array.from({ length: count }, () => scenario(family, chance));
}
