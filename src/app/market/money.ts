/** Without kopecks where there are none. */
export const spellPrice = (kopecks: number, locale: string): string =>
  (kopecks / 100).toLocaleString(locale, {
    style: 'currency',
    currency: 'RUB',
    currencyDisplay: 'narrowSymbol',
    minimumFractionDigits: kopecks % 100 ? 2 : 0,
  });

const TYPED = /^(\d{1,10}|\d{1,3}(?:[.,]\d{3}){1,2})(?:[.,](\d{1,2}))?$/;

/** Roubles as people type them in either language: "40 000", "40,000" or "1 200,50". */
export function kopecksIn(typed: string): number | undefined {
  const [, roubles, kopecks = ''] = TYPED.exec(typed.replace(/[\s₽]/g, '')) ?? [];
  return roubles === undefined ? undefined : Number(roubles.replace(/\D/g, '') + kopecks.padEnd(2, '0'));
}
