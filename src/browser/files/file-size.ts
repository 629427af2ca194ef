const UNITS = ['byte', 'kilobyte', 'megabyte', 'gigabyte'];

/** In steps of 1024, as the size limit is stated. */
export function fileSize(bytes: number, locale: string): string {
  const power = Math.min(Math.floor(Math.log2(Math.max(bytes, 1)) / 10), UNITS.length - 1);
  const value = bytes / 1024 ** power;
  return value.toLocaleString(locale, {
    style: 'unit',
    unit: UNITS[power],
    unitDisplay: power === 0 ? 'long' : 'short',
    maximumFractionDigits: value < 10 ? 1 : 0,
  });
}
