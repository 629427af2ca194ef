import { defineWords } from '../state/words.ts';

export const dateWords = defineWords({
  en: { firstDay: 'First day', lastDay: 'Last day' },
  ru: { firstDay: 'Первый день', lastDay: 'Последний день' },
});
