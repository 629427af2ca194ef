import type { CalendarReader } from '../agent/ports.ts';
import type { ReadOptions } from '../calendar/ics/read.ts';

export type CalendarJob =
  | { job: 'read'; bytes: Uint8Array; options: Omit<ReadOptions, 'onProgress'> }
  | { job: 'expand'; args: Parameters<CalendarReader['expand']> };
