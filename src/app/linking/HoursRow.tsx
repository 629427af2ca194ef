import type { Person } from '../../agent/links/people.ts';
import { useWords } from '../state/words.ts';
import { SelectRow } from '../ui/fields.tsx';
import { linkWords } from './words.ts';

export function HoursRow(props: { value: Person['hours']; onChange: (hours: Person['hours']) => void }) {
  const t = useWords(linkWords);
  const options = (['personal', 'work'] as const).map((kind) => [kind, t.hoursKinds[kind]] as const);
  return <SelectRow label={t.hours} hint={t.hoursHint} options={options} {...props} />;
}
