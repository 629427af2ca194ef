import { Ban, Plane } from 'lucide-react';
import { useState } from 'react';
import type { Block } from '../../agent/availability/blocks.ts';
import { outsideHours } from '../../agent/availability/own-time.ts';
import { gaps } from '../../time/intervals.ts';
import { startOfDay } from '../../time/zones.ts';
import { agent } from '../state/agent.ts';
import { useFormats } from '../state/formats.ts';
import { attempt } from '../state/use-action.ts';
import { useLive } from '../state/use-live.ts';
import { useWords } from '../state/words.ts';
import { Button } from '../ui/Button.tsx';
import { useKept } from '../ui/history.ts';
import { Note } from '../ui/Note.tsx';
import { shownHours } from '../ui/shown-hours.ts';
import { marksOf, weekFrom, WeekGrid } from '../ui/WeekGrid.tsx';
import { BlockDialog } from './Blocks.tsx';
import { calendarWords } from './words.ts';

export function MyWeek() {
  const t = useWords(calendarWords);
  const { zone, startOfWeek } = useFormats();
  // Late in the week, the days ahead matter more than those behind.
  const [start, setStart] = useKept('week', Math.max(startOfWeek(agent.now()), startOfDay(agent.now(), zone, -1)));
  const [isBlocking, setBlocking] = useState(false);
  const [typing, setTyping] = useState<Block['kind']>();
  const { data } = useLive(() => Promise.all([agent.ownTime(weekFrom(start, zone)), agent.people()]), start);
  if (!data) return null;
  const [own, people] = data;
  const open = (['work', 'personal'] as const).flatMap((hours) => gaps(outsideHours(own, hours), own.window));
  const nameOf = (linkId: string) => people.find(({ id }) => id === linkId)?.name;

  return (
    <>
      <WeekGrid
        start={start}
        onStart={setStart}
        hours={shownHours(
          own.habits,
          own.bookings.map(({ slot }) => slot),
          zone,
        )}
        capturesTouch={isBlocking}
        onDrag={(interval) => void attempt(() => agent.addBlock('blocked', interval))}
        marks={[
          ...marksOf('closed', gaps(open, own.window)),
          ...marksOf('busy', own.events),
          ...marksOf(
            'blocked',
            own.blocks.map(({ interval }) => interval),
          ),
          ...own.bookings.map(({ kind, slot, meeting, linkId, name }) => ({
            interval: slot,
            look: kind,
            text: linkId ? nameOf(linkId) : name,
            href: `/meetings/${meeting}`,
          })),
        ]}
        legend={(['busy', 'meeting', 'hold', 'blocked'] as const).map((look) => [look, t.legend[look]])}
      />
      {isBlocking && (
        <Note action={<Button onClick={() => setTyping('blocked')}>{t.typeTimes}</Button>}>{t.dragHint}</Note>
      )}
      <div className="pair">
        <Button
          look={isBlocking ? 'primary' : 'tonal'}
          icon={isBlocking ? undefined : Ban}
          onClick={() => setBlocking(!isBlocking)}
        >
          {isBlocking ? t.done : t.blockTime}
        </Button>
        <Button icon={Plane} onClick={() => setTyping('away')}>
          {t.daysAway}
        </Button>
      </div>
      {typing && <BlockDialog kind={typing} onClose={() => setTyping(undefined)} />}
    </>
  );
}
