import type { ReactNode } from 'react';
import { useWords } from '../state/words.ts';
import { TextField } from '../ui/fields.tsx';
import { useKept } from '../ui/history.ts';
import { peopleWords } from './words.ts';

const SEARCH_FROM = 12;

/** So that "zoe" finds Zoë, and «алена» Алёна. */
const folded = (text: string): string => text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();

/** Those whose name has what is typed, and the field to type in, once there are enough people to need one. */
export function useNameSearch<T extends { name: string }>(people: T[]): [found: T[], field: ReactNode] {
  const t = useWords(peopleWords);
  const [search, setSearch] = useKept('search', '');
  const found = people.filter(({ name }) => folded(name).includes(folded(search.trim())));
  const hint = found.length === 0 ? t.nobodyFound : undefined;
  return [
    found,
    people.length >= SEARCH_FROM && (
      <TextField type="search" label={t.search} hint={hint} value={search} onChange={setSearch} />
    ),
  ];
}
