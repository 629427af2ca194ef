import type { Language } from './app-state.ts';

/** The device's own variety of the language where it has one, for its clock and its week. */
export const localeFor = (language: Language): string =>
  navigator.languages.find((tag) => tag.startsWith(`${language}-`)) ?? { en: 'en-GB', ru: 'ru-RU' }[language];

export const capitalized = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
