import * as z from 'zod/mini';
import { toKopecks, toRoubles } from '../money.ts';

/** What a deal can be about. A value is always a whole number of the term's smallest unit. */
export const TERMS = {
  price_rub: { least: 0.01, most: 1e12, decimals: 2 },
  delivery_days: { least: 1, most: 365, decimals: 0 },
  sla_uptime: { least: 0.9, most: 0.9999, decimals: 4 },
  payment_days: { least: 0, most: 120, decimals: 0 },
  penalty_pct: { least: 0, most: 30, decimals: 2 },
} as const;

export type TermName = keyof typeof TERMS;
export type ByTerm<T> = Partial<Record<TermName, T>>;
export type Terms = ByTerm<number>;

export const TERM_NAMES = Object.keys(TERMS) as TermName[];

/** Always in one order, whatever the order of the keys. */
export const namesIn = (...sets: ByTerm<unknown>[]): TermName[] =>
  TERM_NAMES.filter((name) => sets.some((set) => set[name] !== undefined));

export const entriesOf = <T>(set: ByTerm<T>): [TermName, T][] => namesIn(set).map((name) => [name, set[name] as T]);

export const sameTerms = (a: Terms, b: Terms): boolean => TERM_NAMES.every((name) => a[name] === b[name]);

export const toUnits = (name: TermName, value: number): number => Number(value.toFixed(TERMS[name].decimals));

export const termValue = (name: TermName) =>
  z.number().check(
    z.gte(TERMS[name].least),
    z.lte(TERMS[name].most),
    z.refine((value) => toUnits(name, value) === value),
  );

export const perTerm = <Schema extends z.ZodMiniType>(schemaOf: (name: TermName) => Schema) =>
  Object.fromEntries(TERM_NAMES.map((name) => [name, z.optional(schemaOf(name))])) as Record<
    TermName,
    z.ZodMiniOptional<Schema>
  >;

const { price_rub: _inRubles, ...besidesPrice } = perTerm(termValue);

/** Terms as they are signed, with money in whole kopecks. */
export const signedTermsSchema = z
  .strictObject({
    price_kopecks: z.optional(z.int().check(z.gte(1), z.lte(toKopecks(TERMS.price_rub.most)))),
    ...besidesPrice,
  })
  .check(z.refine((terms) => Object.values(terms).some((value) => value !== undefined)));

type SignedTerms = z.output<typeof signedTermsSchema>;

export const toSigned = ({ price_rub, ...rest }: Terms): SignedTerms =>
  price_rub === undefined ? rest : { price_kopecks: toKopecks(price_rub), ...rest };

export const fromSigned = ({ price_kopecks, ...rest }: SignedTerms): Terms =>
  price_kopecks === undefined ? rest : { price_rub: toRoubles(price_kopecks), ...rest };

export type Role = 'buyer' | 'seller';

export const otherRole = (role: Role): Role => (role === 'buyer' ? 'seller' : 'buyer');

export const MAX_ROUNDS = 64;
