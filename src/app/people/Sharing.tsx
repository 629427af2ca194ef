import { useState } from 'react';
import type { Person } from '../../agent/links/people.ts';
import type { LinkPreferences } from '../../agent/links/terms.ts';
import { SCOPES } from '../../protocol/scopes.ts';
import { gaps, merge } from '../../time/intervals.ts';
import { startOfDay } from '../../time/zones.ts';
import { HoursRow } from '../linking/HoursRow.tsx';
import { ScopeSwitches, useScopeList } from '../linking/ScopeSwitches.tsx';
import { agent } from '../state/agent.ts';
import { useFormats } from '../state/formats.ts';
import { useLive } from '../state/use-live.ts';
import { useSetting } from '../state/use-setting.ts';
import { useWords } from '../state/words.ts';
import { SwitchRow } from '../ui/fields.tsx';
import { Note } from '../ui/Note.tsx';
import { Section } from '../ui/Screen.tsx';
import { shownHours } from '../ui/shown-hours.ts';
import { marksOf, weekFrom, WeekGrid } from '../ui/WeekGrid.tsx';
import { peopleWords } from './words.ts';

export function Permissions({ person }: { person: Person }) {
  const t = useWords(peopleWords);
  const listScopes = useScopeList();
  const [allowed, allow] = useSetting(person.allowed, (scopes) => agent.setScopes(person.id, scopes));
  return (
    <Section title={t.theyMay(person.name)}>
      <div className="list">
        <ScopeSwitches offered={SCOPES} chosen={allowed} onChange={allow} />
      </div>
      <small>{t.youMay(person.name, listScopes(person.granted))}</small>
    </Section>
  );
}

/** Drawn from the very busy times that the other side gets. */
export function SharedWeek({ person: { id, name, hours, sharesZone } }: { person: Person }) {
  const t = useWords(peopleWords);
  const { zone } = useFormats();
  const [start, setStart] = useState(() => startOfDay(agent.now(), zone));
  const [chosen, choose] = useSetting({ hours, sharesZone }, (change: LinkPreferences) =>
    agent.setPreferences(id, change),
  );
  const { data } = useLive(() => Promise.all([agent.sharedWith(id), agent.habits()]));
  if (!data) return null;
  const [shared, habits] = data;
  if (!shared) return <Note>{t.seesNothing(name)}</Note>;
  return (
    <Section title={t.theySee(name)}>
      <WeekGrid
        start={start}
        onStart={setStart}
        hours={shownHours(habits)}
        marks={marksOf('busy', merge([...shared.busy, ...gaps([shared.window], weekFrom(start, zone))]))}
        legend={[['busy', t.seesOnly(name)]]}
      />
      <div className="list">
        <HoursRow value={chosen.hours} onChange={(kind) => choose({ ...chosen, hours: kind })} />
        <SwitchRow
          label={t.shareZone}
          checked={chosen.sharesZone}
          onChange={(isOn) => choose({ ...chosen, sharesZone: isOn })}
        />
      </div>
    </Section>
  );
}
