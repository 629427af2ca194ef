import { authenticator } from '../../browser/authenticator.ts';
import { createBrowserAgent } from '../../browser/browser-agent.ts';
import { workerCalendarReader } from '../../browser/calendar-reader.ts';
import { MINUTE, SECOND } from '../../time/units.ts';
import { useApp } from './app-state.ts';
import { onChange, viewer } from './viewer.ts';

/** After this long in the background, a phone has probably killed the socket without telling it. */
const LONG_ABSENCE = 10 * SECOND;

/** Not for the first screen's modules, which reach it through `agent`. */
export const wholeAgent = createBrowserAgent(workerCalendarReader, onChange, { authenticator, viewer });

export function stayConnected(): void {
  wholeAgent.stayConnected((hub) => useApp.setState({ hub }));
  let hiddenAt = 0;
  document.addEventListener('visibilitychange', () => {
    if (document.hidden) hiddenAt = Date.now();
    else if (Date.now() - hiddenAt > LONG_ABSENCE) void wholeAgent.reconnect();
    onChange();
  });
  for (const change of ['online', 'offline']) addEventListener(change, () => void wholeAgent.reconnect());
  setInterval(onChange, MINUTE);
}
