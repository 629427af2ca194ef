/** The scanner is large, so its screen is drawn without it. Undefined if it cannot be fetched. */
export const loadScanner = () => import('../../browser/scanner.ts').catch(() => undefined);
