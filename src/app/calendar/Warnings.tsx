import type { CalendarWarning } from '../../calendar/ics/schedule.ts';
import { useWords } from '../state/words.ts';
import { Note } from '../ui/Note.tsx';
import { calendarWords } from './words.ts';

export function Warnings({ warnings }: { warnings: CalendarWarning[] }) {
  const t = useWords(calendarWords);
  if (warnings.length === 0) return null;
  return (
    <Note tone="warning">
      {warnings.map(({ code, count, detail }) => (
        <p key={code + detail}>
          {t.warning[code](count)} {detail && `(${code === 'unknown-zone' ? detail : t.atLine(detail)})`}
        </p>
      ))}
    </Note>
  );
}
