import { Briefcase, House } from 'lucide-react';
import type { Hours } from '../../calendar/hours.ts';
import { shellWords } from '../shell/words.ts';
import { agent } from '../state/agent.ts';
import { useFormats } from '../state/formats.ts';
import { useLive } from '../state/use-live.ts';
import { useWords } from '../state/words.ts';
import { LinkRow } from '../ui/rows.tsx';
import { Screen, Section } from '../ui/Screen.tsx';
import { BlockList } from './Blocks.tsx';
import { CalendarList, NoCalendar } from './CalendarList.tsx';
import { MyWeek } from './MyWeek.tsx';
import { calendarWords } from './words.ts';

export default function CalendarScreen() {
  const t = useWords(calendarWords);
  const common = useWords(shellWords);
  const formats = useFormats();
  const [calendars, habits] = useLive(() => Promise.all([agent.calendars(), agent.habits()])).data ?? [];

  function summary({ days, from, to }: Hours): string {
    const names = formats.weekdays.filter((day) => days.includes(day)).map(formats.weekdayName);
    return `${formats.minuteOfDay(from)}–${formats.minuteOfDay(to)} · ${days.length === 7 ? t.everyDay : names.join(', ') || t.none}`;
  }

  return (
    <Screen title={common.calendar}>
      {calendars?.length === 0 && <NoCalendar />}
      <MyWeek />
      <BlockList />
      {!!calendars?.length && <CalendarList calendars={calendars} />}
      {habits && (
        <Section title={t.hours}>
          <div className="list">
            <LinkRow href="/calendar/hours" lead={<Briefcase />} title={t.work} detail={summary(habits.work)} />
            <LinkRow href="/calendar/hours" lead={<House />} title={t.personal} detail={summary(habits.personal)} />
          </div>
        </Section>
      )}
    </Screen>
  );
}
