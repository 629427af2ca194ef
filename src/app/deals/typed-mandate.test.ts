import { expect, test } from 'vitest';
import { parseMandate } from '../../negotiation/mandate.ts';
import { allows } from '../../negotiation/utility.ts';
import { firstMandate, readMandate, typedFrom, type TypedMandate } from './typed-mandate.ts';
import { valueIn } from './typed-terms.ts';

const read = (wishes: TypedMandate['wishes']) => {
  const first = firstMandate(42_900.5, 'ru-RU');
  return readMandate({ ...first, wishes: { ...first.wishes, ...wishes } }, ['price_rub'], 42_900.5);
};

test.each([
  ['price_rub', '40 000', 40_000],
  ['price_rub', '1\u00a0200,50 ₽', 1200.5],
  ['price_rub', '1,200.5', 1200.5],
  ['price_rub', '0', 'not-an-amount'],
  ['price_rub', '-5', 'not-an-amount'],
  ['price_rub', '1e5', 'not-an-amount'],
  ['delivery_days', ' 10 ', 10],
  ['delivery_days', '1,5', 'too-fine'],
  ['delivery_days', '366', 'out-of-range'],
  ['payment_days', '0', 0],
  ['payment_days', '', 'out-of-range'],
  ['sla_uptime', '99,95 %', 0.9995],
  ['sla_uptime', '0.99', 'out-of-range'],
  ['penalty_pct', '0.1', 0.1],
] as const)('%s typed as "%s" is %s', (name, typed, value) => expect(valueIn(name, typed)).toBe(value));

test('untouched, the form pays no more than the lowest tag, and leaves the other terms out', () => {
  expect(read({}).draft.terms).toEqual({
    price_rub: { ideal: 36_000, limit: 42_900.5, weight: 3 },
    delivery_days: { ideal: 5, limit: 14, weight: 1 },
  });
});

test('a hope at the limit still takes anything better, and nothing worse', () => {
  const same = (typed: string) => ({ limit: typed, hope: typed });
  const mandate = parseMandate(
    read({ price_rub: same('100'), delivery_days: same('10'), payment_days: same('5') }).draft,
  );
  expect(allows(mandate, { price_rub: 50, delivery_days: 7, payment_days: 30 })).toBe(true);
  expect(allows(mandate, { price_rub: 50, delivery_days: 11, payment_days: 30 })).toBe(false);
});

test('swapped fields, and a hope with no limit, are refused', () => {
  expect(read({ delivery_days: { limit: '3', hope: '10' }, penalty_pct: { limit: '', hope: '5' } }).flaws).toEqual({
    delivery_days: { field: 'hope', why: 'crossed' },
    penalty_pct: { field: 'limit', why: 'missing' },
  });
});

test.each(['en-GB', 'en-IN', 'en-CH', 'en-ZA', 'ru-RU'])('a mandate shown in %s reads back the same', (locale) => {
  const mandate = parseMandate(read({ price_rub: { limit: '1 234 567,50' }, sla_uptime: { limit: '99,5' } }).draft);
  expect(parseMandate(readMandate(typedFrom(mandate, locale), []).draft)).toEqual(mandate);
});
