import type { Habits } from '../../agent/availability/habits.ts';
import type { Hours } from '../../calendar/hours.ts';
import { agent } from '../state/agent.ts';
import { useFormats } from '../state/formats.ts';
import { useLive } from '../state/use-live.ts';
import { useSetting } from '../state/use-setting.ts';
import { useWords } from '../state/words.ts';
import { SelectRow } from '../ui/fields.tsx';
import { Screen, Section } from '../ui/Screen.tsx';
import './hours.css';
import { calendarWords } from './words.ts';

const HALF_HOURS = Array.from({ length: 48 }, (_, index) => index * 30);
const BUFFERS = [0, 5, 10, 15, 30, 45, 60];
const NOTICES = [0, 60, 120, 240, 720, 1440, 2880, 10_080];

function HoursEditor({ title, hours, onChange }: { title: string; hours: Hours; onChange: (hours: Hours) => void }) {
  const t = useWords(calendarWords);
  const formats = useFormats();
  const { days, from, to } = hours;
  const times = (minutes: number[], other: number) =>
    minutes.filter((minute) => minute !== other).map((minute) => [minute, formats.minuteOfDay(minute)] as const);
  const toggled = (day: number) => (days.includes(day) ? days.filter((other) => other !== day) : [...days, day]);
  return (
    <Section title={title}>
      <div className="list">
        <div className="weekdays">
          {formats.weekdays.map((day) => (
            <button
              key={day}
              type="button"
              aria-pressed={days.includes(day)}
              onClick={() => onChange({ ...hours, days: toggled(day) })}
            >
              {formats.weekdayName(day)}
            </button>
          ))}
        </div>
        <SelectRow
          label={t.from}
          value={from}
          options={times(HALF_HOURS, to)}
          onChange={(minute) => onChange({ ...hours, from: minute })}
        />
        <SelectRow
          label={t.to}
          value={to}
          options={times(
            HALF_HOURS.map((minute) => minute + 30),
            from,
          )}
          onChange={(minute) => onChange({ ...hours, to: minute })}
        />
      </div>
    </Section>
  );
}

function HabitsEditor({ stored }: { stored: Habits }) {
  const t = useWords(calendarWords);
  const formats = useFormats();
  const [habits, save] = useSetting(stored, agent.changeHabits);
  const lengths = (choices: number[]) =>
    choices.map((minutes) => [minutes, formats.length(minutes) || t.none] as const);
  return (
    <>
      {(['work', 'personal'] as const).map((kind) => (
        <HoursEditor
          key={kind}
          title={t[kind]}
          hours={habits[kind]}
          onChange={(hours) => save({ ...habits, [kind]: hours })}
        />
      ))}
      <div className="list">
        <SelectRow
          label={t.buffer}
          value={habits.bufferMinutes}
          options={lengths(BUFFERS)}
          onChange={(bufferMinutes) => save({ ...habits, bufferMinutes })}
        />
        <SelectRow
          label={t.notice}
          value={habits.noticeMinutes}
          options={lengths(NOTICES)}
          onChange={(noticeMinutes) => save({ ...habits, noticeMinutes })}
        />
      </div>
    </>
  );
}

export default function HoursScreen() {
  const t = useWords(calendarWords);
  const stored = useLive(agent.habits).data;
  return (
    <Screen title={t.hours} parent="/calendar">
      <p className="muted">{t.hoursIntro}</p>
      {stored && <HabitsEditor stored={stored} />}
    </Screen>
  );
}
