import { useState } from 'react';
import type { Interval } from '../../time/intervals.ts';
import { DAY } from '../../time/units.ts';
import { startOfDay } from '../../time/zones.ts';
import { useFormats } from '../state/formats.ts';
import { useWords } from '../state/words.ts';
import { dateWords } from './date-words.ts';
import { TextField } from './fields.tsx';

const EARLIEST = Date.UTC(2000, 0, 2);
const LATEST = Date.UTC(2999, 0, 1);

interface DateFieldProps {
  type: 'date' | 'datetime-local';
  label: string;
  value: number;
  min?: number;
  autoFocus?: boolean;
  onChange: (value: number) => void;
}

/** A date that is being typed passes through dates that nobody means, such as the year 2. Those are shown, and not passed on. */
export function DateField({ value, min = EARLIEST, onChange, ...field }: DateFieldProps) {
  const { toField, fromField } = useFormats();
  const textOf = (at: number) => toField(at).slice(0, field.type === 'date' ? 10 : undefined);
  const [unfinished, setUnfinished] = useState<{ text: string; insteadOf: number }>();
  if (unfinished && unfinished.insteadOf !== value) setUnfinished(undefined);

  function type(text: string): void {
    const at = text >= textOf(min) && text <= textOf(LATEST) ? fromField(text) : undefined;
    setUnfinished(at === undefined ? { text, insteadOf: value } : undefined);
    if (at !== undefined) onChange(at);
  }

  return (
    <TextField
      {...field}
      required
      min={textOf(min)}
      max={textOf(LATEST)}
      value={unfinished?.text ?? textOf(value)}
      onChange={type}
    />
  );
}

/** Whole days. A new first day takes the last one along. */
export function DayRangeFields({
  range: [start, end],
  onChange,
}: {
  range: Interval;
  onChange: (range: Interval) => void;
}) {
  const t = useWords(dateWords);
  const { zone } = useFormats();
  const days = Math.max(1, Math.round((end - start) / DAY));
  return (
    <div className="pair">
      <DateField
        type="date"
        label={t.firstDay}
        value={start}
        onChange={(first) => onChange([first, startOfDay(first, zone, days)])}
      />
      <DateField
        type="date"
        label={t.lastDay}
        value={end - 1}
        min={start}
        onChange={(last) => onChange([start, startOfDay(last, zone, 1)])}
      />
    </div>
  );
}
