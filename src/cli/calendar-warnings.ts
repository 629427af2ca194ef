import { describeWarning, type CalendarWarning } from '../calendar/ics/schedule.ts';
import { warn } from './output.ts';

export const warningJson = (warning: CalendarWarning) => ({ ...warning, message: describeWarning(warning) });

export function warnOf(warnings: CalendarWarning[]): void {
  for (const warning of warnings) warn(`Warning: ${describeWarning(warning)}`);
}
