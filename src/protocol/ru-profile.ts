import * as z from 'zod/mini';
import * as field from './fields.ts';

// The `params` of the A2A-RU profile 0.1, reconstructed from its text.

const INN_WEIGHTS = [3, 7, 2, 4, 10, 3, 5, 9, 4, 6, 8];

function hasInnCheckAt(inn: string, position: number): boolean {
  const sum = INN_WEIGHTS.slice(-position).reduce((total, weight, index) => total + weight * Number(inn[index]), 0);
  return (sum % 11) % 10 === Number(inn[position]);
}

const isInn = (inn: string): boolean => (inn.length === 10 ? [9] : [10, 11]).every((at) => hasInnCheckAt(inn, at));

/** The divisor is 11 for a company's 13 digits, and 13 for a sole trader's 15. */
const isOgrn = (ogrn: string): boolean => (Number(ogrn.slice(0, -1)) % (ogrn.length - 2)) % 10 === Number(ogrn.at(-1));

/** These are shown as links, so no other scheme will do. */
export const webUrl = z.url({ protocol: /^https?$/ }).check(z.maxLength(500));
export const operatorName = field.text(300).check(z.minLength(1));
export const contact = z.email({ pattern: z.regexes.unicodeEmail }).check(z.maxLength(254));
const rubles = z.optional(z.number().check(z.gte(0)));
const rule = z.union([webUrl, z.object({ url: webUrl, version: z.optional(field.text(40).check(z.minLength(1))) })]);

export const profileFields = {
  inn: z.string().check(z.regex(/^(\d{10}|\d{12})$/), z.refine(isInn)),
  ogrn: z.string().check(z.regex(/^(\d{13}|\d{15})$/), z.refine(isOgrn)),
  passport: z.object({ id: z.string().check(z.regex(/^AP-\d{4}-\d{6}$/)), url: webUrl }),
  residency: z.string().check(z.regex(/^[A-Z]{2}$/)),
  rules: z.optional(z.array(rule).check(z.maxLength(20))),
  registry: z.optional(webUrl),
};

/** A company has 10 and 13 digits, and a sole trader 12 and 15. */
export const ofOneKind = z.refine<{ inn: string; ogrn: string }>(({ inn, ogrn }) => ogrn.length - inn.length === 3, {
  path: ['ogrn'],
});

const { inn, ogrn, passport, residency, rules, registry } = profileFields;

export const ruProfileSchema = z.object({
  operator: z.object({ name: operatorName, inn, ogrn, contact }).check(ofOneKind),
  principal: z.enum(['organization', 'person']),
  passport,
  authority: z.object({
    maxLevel: z.literal([0, 1, 2, 3]),
    limits: z.optional(z.object({ perOperationRub: rubles, perDayRub: rubles })),
  }),
  data: z.object({ residency, personalData: z.boolean(), retentionDays: z.optional(z.int().check(z.gte(0))) }),
  disclosure: z.object({ identifiesAsAI: z.literal(true) }),
  rules,
  registry,
});

export type RuProfile = z.output<typeof ruProfileSchema>;
