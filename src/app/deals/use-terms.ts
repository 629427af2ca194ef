import type { Departure } from '../../negotiation/corridors.ts';
import { entriesOf, TERMS, type TermName, type Terms } from '../../protocol/deals/terms.ts';
import { toKopecks } from '../../protocol/money.ts';
import { spellPrice } from '../market/money.ts';
import { useFormats } from '../state/formats.ts';
import { useWords } from '../state/words.ts';
import { termWords } from './term-words.ts';
import { asTyped, type Misread } from './typed-terms.ts';

/** A deal's terms in the person's language. */
export function useTerms() {
  const t = useWords(termWords);
  const { locale, list } = useFormats();
  const typed = (name: TermName, amount: number) => asTyped(name, amount, locale);
  const rubles = (amount: number) => spellPrice(toKopecks(amount), locale);

  function value(name: TermName, amount: number): string {
    if (name === 'price_rub') return rubles(amount);
    if (name === 'sla_uptime' || name === 'penalty_pct') return `${typed(name, amount)}%`;
    return amount === 0 ? t.atOnce : t.days(amount);
  }

  const phrase = ([name, amount]: [TermName, number]): string =>
    name === 'payment_days' && amount === 0 ? t.payAtOnce : t.phrases[name](value(name, amount));

  return {
    names: t.names,
    units: t.units,
    typed,
    rubles,
    value,
    line: (terms: Terms): string => entriesOf(terms).map(phrase).join(' · '),
    listed: (names: TermName[]): string => list(names.map((name) => t.regarding[name])),

    departure({ term, standard, min, max }: Departure): string {
      const parts = [
        [t.usually, standard],
        [t.from, min],
        [t.upTo, max],
      ] as const;
      const published = parts.flatMap(([spell, amount]) => (amount === undefined ? [] : [spell(value(term, amount))]));
      return t.departs(t.names[term], published.join(', '));
    },

    misread(name: TermName, why: Misread): string {
      const { least, most, decimals } = TERMS[name];
      if (why === 'too-fine') return decimals === 0 ? t.notWhole : t.tooFine;
      return why === 'not-an-amount' ? t.notAnAmount : t.outOfRange(typed(name, least), typed(name, most));
    },
  };
}
