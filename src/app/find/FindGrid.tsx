import { useState } from 'react';
import type { Found } from '../../agent/availability/finding.ts';
import { clip, merge, type Interval } from '../../time/intervals.ts';
import { ceilTo, HOUR } from '../../time/units.ts';
import { startOfDay } from '../../time/zones.ts';
import { agent } from '../state/agent.ts';
import { useFormats } from '../state/formats.ts';
import { useLive } from '../state/use-live.ts';
import { useWords } from '../state/words.ts';
import { shownHours } from '../ui/shown-hours.ts';
import { marksOf, weekFrom, WeekGrid } from '../ui/WeekGrid.tsx';
import { findWords } from './words.ts';

interface FindGridProps {
  found: Found;
  range: Interval;
  chosen: Interval[];
  onPick: (start: number) => void;
}

export function FindGrid({ found, range, chosen: all, onPick }: FindGridProps) {
  const t = useWords(findWords);
  const { zone } = useFormats();
  const habits = useLive(agent.habits).data;
  const first = startOfDay(Math.max(range[0], agent.now()), zone);
  const [chosen] = all;
  const [paged, setPaged] = useState<number>();
  // It follows the chosen slot until the person turns a page themselves.
  const isInFirstWeek = !chosen || (first <= chosen[0] && chosen[0] < weekFrom(first, zone)[1]);
  const start = paged ?? (isInFirstWeek ? first : startOfDay(chosen[0], zone));
  const names = found.theirs.map(({ person }) => person.name);
  const myLook = names.length > 0 ? 'mine' : 'busy';
  const ahead: Interval = [ceilTo(agent.now(), HOUR / 4), Infinity];
  if (!habits) return null;
  return (
    <WeekGrid
      start={start}
      onStart={setPaged}
      hours={shownHours(habits, all, zone)}
      onPick={onPick}
      marks={[
        ...marksOf('closed', [[start, ahead[0]]]),
        ...marksOf(myLook, clip(found.mine, ahead)),
        ...marksOf('theirs', clip(merge(found.theirs.flatMap(({ busy }) => busy)), ahead)),
        ...marksOf(
          'option',
          [...found.slots, ...(found.obstacle?.partial ?? [])].map(({ slot }) => slot),
        ),
        ...marksOf('chosen', all),
      ]}
      legend={[
        [myLook, t.mine],
        ...(names.length > 0
          ? [['theirs', names.length > 2 ? t.anyOfThem : names.join(', ')] satisfies ['theirs', string]]
          : []),
        ['option', t.suggested],
        ['chosen', t.chosen],
      ]}
    />
  );
}
