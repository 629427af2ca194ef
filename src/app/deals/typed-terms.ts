import { TERMS, toUnits, type TermName } from '../../protocol/deals/terms.ts';
import { kopecksIn } from '../market/money.ts';

export type Misread = 'not-an-amount' | 'out-of-range' | 'too-fine';

/** Uptime is kept as a share, and typed as a percentage. */
const scaleOf = (name: TermName): number => (name === 'sla_uptime' ? 100 : 1);

/** By the language alone, since some regions group digits in ways that `valueIn` would not read back. */
export const asTyped = (name: TermName, value: number, locale: string): string =>
  (value * scaleOf(name)).toLocaleString(new Intl.Locale(locale).language, {
    minimumFractionDigits: name === 'price_rub' && !Number.isInteger(value) ? 2 : 0,
    maximumFractionDigits: 2,
  });

/** A term's value as a person types it, with a comma or a point. */
export function valueIn(name: TermName, typed: string): number | Misread {
  if (name === 'price_rub') return (kopecksIn(typed) ?? 0) / 100 || 'not-an-amount';
  const { least, most } = TERMS[name];
  const digits = typed.replace('%', '').trim().replace(',', '.');
  if (!/^\d+(\.\d+)?$/.test(digits)) return 'out-of-range';
  const value = Number((Number(digits) / scaleOf(name)).toPrecision(12));
  if (value < least || value > most) return 'out-of-range';
  return toUnits(name, value) === value ? value : 'too-fine';
}
