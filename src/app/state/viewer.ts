import { createViewer } from '../../agent/viewer.ts';
import { workerCalendarReader } from '../../browser/calendar-reader.ts';
import { statePorts } from '../../browser/shared-state.ts';
import { useApp } from './app-state.ts';

export const viewer = createViewer({ ...statePorts, calendars: workerCalendarReader });

/** A lone step redraws the screen at once, and a burst of them only this often. */
const REDRAW_INTERVAL = 50;

let redraw: ReturnType<typeof setTimeout> | undefined;
let redrawnAt = 0;

export function onChange(): void {
  redraw ??= setTimeout(
    () => {
      redraw = undefined;
      redrawnAt = performance.now();
      useApp.setState(({ revision }) => ({ revision: revision + 1 }));
    },
    redrawnAt + REDRAW_INTERVAL - performance.now(),
  );
}
