import { CalendarError, MAX_CALENDAR_BYTES } from '../calendar/ics/schedule.ts';
import { readWithin } from '../shop/read-within.ts';
import { CommandFailure } from './failure.ts';

export const calendarFailure = (path: string, { code, message }: CalendarError): CommandFailure =>
  new CommandFailure(code, `${path}: ${message}`);

export async function readCalendarFile(path: string): Promise<Uint8Array> {
  const bytes = await readWithin(path, MAX_CALENDAR_BYTES);
  if (!bytes) throw calendarFailure(path, new CalendarError('too-large'));
  return bytes;
}
