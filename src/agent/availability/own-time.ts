import { expandHours } from '../../calendar/hours.ts';
import { clip, gaps, merge, type Interval } from '../../time/intervals.ts';
import { MINUTE } from '../../time/units.ts';
import type { Link } from '../links/link.ts';
import { bookingsIn, type Booking } from '../meetings/bookings.ts';
import { requireProfile } from '../profile.ts';
import type { View } from '../step.ts';
import { blocksIn, type Block } from './blocks.ts';
import { calendarBusy } from './calendars.ts';
import { habits, type Habits } from './habits.ts';

/** Everything that takes up the person's time in a window. */
export interface OwnTime {
  window: Interval;
  zone: string;
  habits: Habits;
  events: Interval[];
  blocks: Block[];
  bookings: Booking[];
}

export async function readOwnTime(view: View, window: Interval): Promise<OwnTime> {
  const [{ zone }, known] = await Promise.all([requireProfile(view), view.read(habits)]);
  // An event just outside the window still reaches into it with its buffer.
  const wider = widen(window, known.bufferMinutes);
  const [events, blocks, bookings] = await Promise.all([
    calendarBusy(view, wider),
    blocksIn(view, window),
    bookingsIn(view, wider),
  ]);
  return { window, zone, habits: known, events, blocks, bookings };
}

const widen = ([start, end]: Interval, minutes: number): Interval => [start - minutes * MINUTE, end + minutes * MINUTE];

/** Events and bookings with their buffers, and blocked time. */
export function takenTime(own: OwnTime, counts: (booking: Booking) => boolean): Interval[] {
  const appointments = [...own.events, ...own.bookings.filter(counts).map(({ slot }) => slot)];
  const buffered = appointments.map((interval) => widen(interval, own.habits.bufferMinutes));
  return clip(merge([...buffered, ...own.blocks.map(({ interval }) => interval)]), own.window);
}

export const outsideHours = ({ habits: known, window, zone }: OwnTime, hours: Link['hours']): Interval[] =>
  gaps(expandHours(known[hours], window, zone), window);
