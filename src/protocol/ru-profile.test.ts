import { expect, test } from 'vitest';
import * as z from 'zod/mini';
import { failedField } from './fields.ts';
import { ruProfileSchema } from './ru-profile.ts';

const operator = { name: 'Пример', inn: '1234567894', ogrn: '1234567890127', contact: 'a@example.org' };
const profile = {
  operator,
  principal: 'organization',
  passport: { id: 'AP-2026-000000', url: 'https://example.org/passport.json' },
  authority: { maxLevel: 1, limits: { perOperationRub: 0, perDayRub: 0 } },
  data: { residency: 'RU', personalData: false, retentionDays: 30 },
  disclosure: { identifiesAsAI: true },
};

function faultIn(change: object): string | undefined {
  const { error } = z.safeParse(ruProfileSchema, { ...profile, ...change });
  return error && failedField(error);
}

test.each([
  ['1234567894', '1234567890127', undefined],
  ['123456789047', '123456789012343', undefined],
  ['1234567895', '1234567890127', 'operator.inn'],
  ['123456789057', '123456789012343', 'operator.inn'],
  ['123456789048', '123456789012343', 'operator.inn'],
  ['1234567894', '1234567890128', 'operator.ogrn'],
  ['123456789047', '123456789012344', 'operator.ogrn'],
  ['1234567894', '123456789012343', 'operator.ogrn'],
])('INN %s with OGRN %s fails on %s', (inn, ogrn, field) => {
  expect(faultIn({ operator: { ...operator, inn, ogrn } })).toBe(field);
});

test.each(Object.keys(profile))('%s is required', (name) => expect(faultIn({ [name]: undefined })).toBe(name));

test.each([
  ['operator.contact', { operator: { ...operator, contact: 'nobody' } }],
  ['principal', { principal: 'robot' }],
  ['passport.id', { passport: { ...profile.passport, id: 'AP-26-1' } }],
  ['authority.maxLevel', { authority: { maxLevel: 4 } }],
  ['authority.limits.perDayRub', { authority: { maxLevel: 3, limits: { perDayRub: -1 } } }],
  ['data.residency', { data: { ...profile.data, residency: 'Russia' } }],
  ['data.retentionDays', { data: { ...profile.data, retentionDays: 1.5 } }],
  ['disclosure.identifiesAsAI', { disclosure: { identifiesAsAI: false } }],
  ['rules.0', { rules: [7] }],
  ['registry', { registry: 'javascript:void(0)' }],
])('a wrong %s is named', (field, change) => expect(faultIn(change)).toBe(field));
