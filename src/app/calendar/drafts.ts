import type { CalendarDraft } from '../../agent/availability/calendars.ts';
import { CalendarError, MAX_CALENDAR_BYTES } from '../../calendar/ics/schedule.ts';
import { agent } from '../state/agent.ts';

export interface Reading {
  me?: string[];
  onProgress: (fraction: number) => void;
  signal: AbortSignal;
}

export async function draftFile(file: File, reading: Reading): Promise<CalendarDraft> {
  if (file.size > MAX_CALENDAR_BYTES) throw new CalendarError('too-large');
  // A second download of "work.ics" is saved as "work (1).ics".
  const name = file.name.replace(/( ?\(\d+\))?(\.ical)?\.\w+$/, '');
  return agent.draftCalendar(new Uint8Array(await file.arrayBuffer()), { kind: 'file', name, ...reading });
}

export async function draftHandOver(link: string, reading: Reading): Promise<CalendarDraft> {
  const item = await agent.receiveHandOver(link, reading);
  return item.kind === 'feed'
    ? agent.draftFeed(item.url, reading)
    : draftFile(new File([item.bytes], item.name), reading);
}
