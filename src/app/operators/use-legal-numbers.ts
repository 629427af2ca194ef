import { useWords } from '../state/words.ts';
import { operatorWords } from './words.ts';

/** An organisation's INN and OGRN, each with its label. */
export function useLegalNumbers(of: { inn?: string; ogrn?: string } = {}): string[] {
  const t = useWords(operatorWords);
  return (['inn', 'ogrn'] as const).flatMap((kind) => (of[kind] ? [`${t[kind]}\u00a0${of[kind]}`] : []));
}
