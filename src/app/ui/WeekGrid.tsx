import { ChevronLeft, ChevronRight } from 'lucide-react';
import { useState, type PointerEvent } from 'react';
import { Link } from 'wouter';
import { clip, type Interval } from '../../time/intervals.ts';
import { floorTo, HOUR, MINUTE } from '../../time/units.ts';
import { fromWall, startOfDay, toWall, wallDay } from '../../time/zones.ts';
import { agent } from '../state/agent.ts';
import { useFormats } from '../state/formats.ts';
import { defineWords, useWords } from '../state/words.ts';
import { IconButton } from './Button.tsx';
import './week-grid.css';

const words = defineWords({
  en: { earlier: 'Earlier week', later: 'Later week' },
  ru: { earlier: 'Предыдущая неделя', later: 'Следующая неделя' },
});

export type MarkLook = 'closed' | 'busy' | 'blocked' | 'meeting' | 'hold' | 'mine' | 'theirs' | 'option' | 'chosen';

export interface Mark {
  interval: Interval;
  look: MarkLook;
  text?: string;
  href?: string;
}

interface WeekGridProps {
  start: number;
  onStart: (start: number) => void;
  /** The first and last hour of the day to draw. */
  hours: readonly [number, number];
  marks: Mark[];
  legend: [MarkLook, string][];
  onPick?: (start: number) => void;
  onDrag?: (interval: Interval) => void;
  /** A finger drags on the grid, and so cannot scroll the page there. */
  capturesTouch?: boolean;
}

const CELL = 30 * MINUTE;

export const marksOf = (look: MarkLook, intervals: Interval[]): Mark[] =>
  intervals.map((interval) => ({ interval, look }));

export const weekFrom = (start: number, zone: string): Interval => [start, startOfDay(start, zone, 7)];

function Day({ day, hours, marks, onPick, onDrag, capturesTouch }: WeekGridProps & { day: number }) {
  const formats = useFormats();
  const { zone } = formats;
  const [drag, setDrag] = useState<[from: number, to: number]>();
  const top = wallDay(day, zone) + hours[0] * HOUR;
  const height = (hours[1] - hours[0]) * HOUR;
  const shown: Interval = [fromWall(top, zone), fromWall(top + height, zone)];
  const percent = (time: number) => ((toWall(time, zone) - top) / height) * 100;
  const dragged = drag && ([Math.min(...drag), Math.max(...drag) + CELL] as const);

  function cellAt({ clientY, currentTarget }: PointerEvent<HTMLElement>): number {
    const box = currentTarget.getBoundingClientRect();
    const offset = Math.min(Math.max((clientY - box.top) / box.height, 0), 0.999) * height;
    return fromWall(top + floorTo(offset, CELL), zone);
  }

  function press(event: PointerEvent<HTMLElement>): void {
    const mayDrag = onDrag && event.button === 0 && (capturesTouch || event.pointerType === 'mouse');
    if (!mayDrag || event.target instanceof HTMLAnchorElement) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    setDrag([cellAt(event), cellAt(event)]);
  }

  function release(event: PointerEvent<HTMLElement>): void {
    // A plain click blocks nothing unless the person has said that they are blocking time.
    if (dragged && (capturesTouch || drag[0] !== drag[1])) onDrag?.(dragged);
    onPick?.(cellAt(event));
    setDrag(undefined);
  }

  return (
    <div
      className={capturesTouch ? 'week-day captures-touch' : 'week-day'}
      onPointerDown={press}
      onPointerMove={(event) => drag && setDrag([drag[0], cellAt(event)])}
      onPointerUp={release}
      onPointerCancel={() => setDrag(undefined)}
    >
      {[...marks, ...marksOf('blocked', dragged ? [dragged] : [])].map(({ interval, look, text, href }, index) => {
        const [part] = clip([interval], shown);
        if (!part) return null;
        const box = {
          className: `mark ${look}`,
          style: { top: `${percent(part[0])}%`, bottom: `${100 - percent(part[1])}%` },
        };
        return href ? (
          <Link key={index} href={href} aria-label={`${text}, ${formats.slot(interval)}`} {...box}>
            {text}
          </Link>
        ) : (
          <span key={index} {...box}>
            {text}
          </span>
        );
      })}
    </div>
  );
}

/** Seven days side by side. It is a picture with shortcuts: everything that it does can also be done without it. */
export function WeekGrid(props: WeekGridProps) {
  const { start, onStart, hours, legend } = props;
  const t = useWords(words);
  const formats = useFormats();
  const { zone } = formats;
  const days = Array.from({ length: 7 }, (_, index) => startOfDay(start, zone, index));
  const today = startOfDay(agent.now(), zone);
  return (
    <div className="card week">
      <header>
        <IconButton
          icon={ChevronLeft}
          label={t.earlier}
          disabled={start <= today}
          onClick={() => onStart(startOfDay(start, zone, -7))}
        />
        <strong aria-live="polite">{formats.days(weekFrom(start, zone))}</strong>
        <IconButton icon={ChevronRight} label={t.later} onClick={() => onStart(startOfDay(start, zone, 7))} />
      </header>
      <div className="week-body">
        <span />
        {days.map((day) => (
          <span key={day} className={day === today ? 'week-date today' : 'week-date'}>
            {formats.weekday(day)}
            <b>{formats.dayNumber(day)}</b>
          </span>
        ))}
        <div className="week-hours" aria-hidden>
          {Array.from({ length: hours[1] - hours[0] }, (_, index) => (
            <span key={index}>{index % 2 === 0 && formats.hourOfDay(hours[0] + index)}</span>
          ))}
        </div>
        {days.map((day) => (
          <Day key={day} day={day} {...props} />
        ))}
      </div>
      <ul className="legend">
        {legend.map(([look, text]) => (
          <li key={look}>
            <span className={`swatch ${look}`} /> {text}
          </li>
        ))}
      </ul>
    </div>
  );
}
