import { useState } from 'react';
import type { GroupView, GuestLinkView } from '../../agent/groups/views.ts';
import { Conflicts } from '../meetings/Conflicts.tsx';
import { useConflicts } from '../meetings/use-conflicts.ts';
import { SlotChoice } from '../meetings/When.tsx';
import { agent } from '../state/agent.ts';
import { useFormats } from '../state/formats.ts';
import { useAction } from '../state/use-action.ts';
import { useWords } from '../state/words.ts';
import { Button } from '../ui/Button.tsx';
import { Note } from '../ui/Note.tsx';
import { Section } from '../ui/Screen.tsx';
import { suggested, tally } from './tally.ts';
import { groupWords } from './words.ts';

/** The slots with who can make each, for the organiser to pick one. */
export function Marks({ id, group, link }: { id: string; group: GroupView; link: GuestLinkView }) {
  const t = useWords(groupWords);
  const formats = useFormats();
  const [chosenStart, choose] = useState<number>();
  const [isBusy, run] = useAction();
  const rows = tally(group, link);
  const row = rows.find(({ slot }) => slot[0] === chosenStart) ?? suggested(rows);
  const chosen = row?.slot;
  const despite = useConflicts(chosen ? [chosen] : [], id);
  if (!chosen) return null;
  const pick = t.pick(formats.moment(chosen[0]));
  return (
    <Section title={t.times}>
      <fieldset className="list" aria-label={t.times}>
        {rows.map(({ slot, names, isBest }) => (
          <SlotChoice
            key={slot.join()}
            slot={slot}
            name="result"
            checked={slot === chosen}
            onChange={() => choose(slot[0])}
          >
            {isBest && rows.length > 1 && names.some(({ mark }) => mark !== 'no') && (
              <small className="answer-yes">{t.mostVotes}</small>
            )}
            {names.map(({ mark, who }) => (
              <small key={mark}>{`${t.marks[mark]}: ${who.join(', ')}`}</small>
            ))}
            {names.length === 0 && <small>{t.noMarks}</small>}
          </SlotChoice>
        ))}
      </fieldset>
      {group.members.length > 0 && !row.isAsked && <Note>{t.asksAgain}</Note>}
      <Conflicts conflicts={despite} />
      <Button
        look={despite.length > 0 ? 'danger' : link.guests.length > 0 ? 'primary' : 'tonal'}
        disabled={isBusy}
        onClick={() => run(() => agent.pickResult(id, chosen, despite))}
      >
        {despite.length > 0 ? t.anyway(pick) : pick}
      </Button>
    </Section>
  );
}
