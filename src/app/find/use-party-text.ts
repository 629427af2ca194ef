import type { Person } from '../../agent/links/people.ts';
import type { Party } from '../groups/WhoComes.tsx';
import { groupWords } from '../groups/words.ts';
import { useFormats } from '../state/formats.ts';
import { useWords } from '../state/words.ts';
import { findWords } from './words.ts';

const NAMED = 3;

/** Who comes, as in "Anna, Boris, Vera, 4 others and guests". */
export function usePartyText(people: Person[], guests: Party['guests']): string | undefined {
  const t = useWords(findWords);
  const { modes } = useWords(groupWords);
  const formats = useFormats();
  if (people.length === 0) return guests && modes[guests][0];
  const names = people.map(({ name }) => name);
  const others = names.length > NAMED + 1 ? [t.others(names.splice(NAMED).length)] : [];
  return formats.list([...names, ...others, ...(guests ? [t.guests[guests]] : [])]);
}
