import { useApp, type Language } from './app-state.ts';

const STORED_CHOICE = 'language';

/** Each feature keeps its words beside it. The Russian must have every entry that the English has. */
export const defineWords = <T>(words: { en: T; ru: NoInfer<T> }): Record<Language, T> => words;

export const useWords = <T>(words: Record<Language, T>): T => words[useApp((state) => state.language)];

export const currentWords = <T>(words: Record<Language, T>): T => words[useApp.getState().language];

const asLanguage = (tag: string | null): Language | undefined =>
  (['en', 'ru'] as const).find((known) => tag?.split('-')[0] === known);

export function applyLanguage(language: Language): void {
  document.documentElement.lang = language;
  useApp.setState({ language });
}

export function startLanguage(chosen = localStorage.getItem(STORED_CHOICE)): void {
  const tags = [chosen, ...navigator.languages];
  applyLanguage(tags.map(asLanguage).find(Boolean) ?? 'en');
}

export function chooseLanguage(language: Language): void {
  localStorage.setItem(STORED_CHOICE, language);
  applyLanguage(language);
}

let russianPlurals: Intl.PluralRules | undefined;

export function russianCount(count: number, one: string, few: string, many: string): string {
  russianPlurals ??= new Intl.PluralRules('ru');
  return `${count} ${{ one, few }[russianPlurals.select(count) as string] ?? many}`;
}

export const englishCount = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;
