import { CalendarPlus, Download, Globe } from 'lucide-react';
import { deviceZone } from '../../browser/platform.ts';
import { offsetAt } from '../../time/zones.ts';
import { BackupReminder } from '../backup/BackupReminder.tsx';
import { agent } from '../state/agent.ts';
import { useApp } from '../state/app-state.ts';
import { useFormats } from '../state/formats.ts';
import { attempt } from '../state/use-action.ts';
import { useLive } from '../state/use-live.ts';
import { useWords } from '../state/words.ts';
import { Button } from '../ui/Button.tsx';
import { Note } from '../ui/Note.tsx';
import { LinkRow } from '../ui/rows.tsx';
import { todayWords } from './words.ts';

/** Things worth setting up, each shown only until it is done. */
export function Reminders() {
  const t = useWords(todayWords);
  const { zone } = useFormats();
  const install = useApp((state) => state.install);
  const calendars = useLive(agent.calendars).data;
  const here = deviceZone();
  const switchZone = () => void attempt(() => agent.changeProfile({ zone: here }));
  return (
    <>
      {calendars?.length === 0 && (
        <div className="list">
          <LinkRow href="/calendar" lead={<CalendarPlus />} title={t.addCalendar} detail={t.addCalendarWhy} />
        </div>
      )}
      {offsetAt(agent.now(), here) !== offsetAt(agent.now(), zone) && (
        <Note tone="warning" icon={Globe} action={<Button onClick={switchZone}>{t.switchZone}</Button>}>
          {t.zoneChanged(here, zone)}
        </Note>
      )}
      <BackupReminder />
      {install && (
        <Note icon={Download} action={<Button onClick={install}>{t.install}</Button>}>
          {t.installWhy}
        </Note>
      )}
    </>
  );
}
