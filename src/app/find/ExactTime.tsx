import { Clock } from 'lucide-react';
import { useState } from 'react';
import { ceilTo, HOUR } from '../../time/units.ts';
import { agent } from '../state/agent.ts';
import { useWords } from '../state/words.ts';
import { Button } from '../ui/Button.tsx';
import { DateField } from '../ui/date-fields.tsx';
import { findWords } from './words.ts';

interface ExactTimeProps {
  at?: number;
  /** What the field holds when it is opened. */
  suggested?: number;
  onChange: (at: number) => void;
}

export function ExactTime({ at, suggested, onChange }: ExactTimeProps) {
  const t = useWords(findWords);
  // A tap on the week grid also opens the field, and must not scroll to it.
  const [isAskedFor, setAskedFor] = useState(false);
  function open(): void {
    setAskedFor(true);
    onChange(suggested ?? ceilTo(agent.now(), HOUR) + HOUR);
  }
  return at === undefined ? (
    <Button look="plain" icon={Clock} onClick={open}>
      {t.exactTime}
    </Button>
  ) : (
    // oxlint-disable-next-line jsx-a11y/no-autofocus -- it takes the place of the button that had the focus
    <DateField type="datetime-local" label={t.start} value={at} autoFocus={isAskedFor} onChange={onChange} />
  );
}
