import { useState } from 'react';
import { movingRequest } from '../find/request.ts';
import { agent } from '../state/agent.ts';
import { useFormats } from '../state/formats.ts';
import { useAction } from '../state/use-action.ts';
import { useOnward } from '../ui/use-onward.ts';
import { useWords } from '../state/words.ts';
import { approve, DecisionCard, type DecisionOf } from '../today/DecisionCard.tsx';
import { Button, LinkButton } from '../ui/Button.tsx';
import { Particulars } from '../ui/Particulars.tsx';
import { Conflicts, FailingCalendars } from './Conflicts.tsx';
import { SayNoDialog } from './SayNoDialog.tsx';
import { SlotChoice, When } from './When.tsx';
import { meetingWords } from './words.ts';

export function ProposalCard({ decision }: { decision: DecisionOf<'tp.meeting.propose'> }) {
  const t = useWords(meetingWords);
  const formats = useFormats();
  const navigate = useOnward();
  const { from, shown, choices } = decision;
  const [chosenStart, choose] = useState(() => choices.find(({ conflicts }) => conflicts.length === 0)?.slot[0]);
  const [isDeclining, setDeclining] = useState(false);
  const [isBusy, run] = useAction();
  const chosen = choices.find(({ slot }) => slot[0] === chosenStart) ?? choices[0];
  const page = `/meetings/${shown.meeting}`;

  async function confirm(): Promise<void> {
    await approve(decision, { choice: choices.indexOf(chosen), despiteConflict: true });
    navigate(page);
  }

  return (
    <DecisionCard decision={decision} title={(shown.replaces ? t.asksToMove : t.proposes)(from.name)}>
      {choices.length === 1 ? (
        <When slot={chosen.slot} />
      ) : (
        <fieldset className="list" aria-label={t.chooseTime}>
          {choices.map((choice, index) => (
            <SlotChoice
              key={index}
              slot={choice.slot}
              name={decision.id}
              checked={choice === chosen}
              onChange={() => choose(choice.slot[0])}
            >
              {choice.conflicts.length > 0 && <small>{t.clashes}</small>}
            </SlotChoice>
          ))}
        </fieldset>
      )}
      {shown.replaces && <small>{t.insteadOf(formats.slot(shown.replaces))}</small>}
      <Particulars {...shown} />
      {shown.isGroup && (
        <small>
          {[t.groupHint, shown.answerBy && t.answerBy(formats.moment(shown.answerBy))].filter(Boolean).join(' ')}
        </small>
      )}
      <FailingCalendars />
      <Conflicts conflicts={chosen.conflicts} />
      {/* A new button when the conflicts change, so that a tap already under way cannot accept them unseen. */}
      <Button
        key={JSON.stringify(chosen.conflicts)}
        look={chosen.conflicts.length > 0 ? 'danger' : 'primary'}
        disabled={isBusy}
        onClick={() => run(confirm)}
      >
        {chosen.conflicts.length > 0 ? t.confirmAnyway : t.confirm}
      </Button>
      <div className="pair">
        <Button onClick={() => setDeclining(true)}>{t.decline}</Button>
        {!shown.isGroup && (
          <LinkButton
            href={`/find/${from.id}`}
            state={movingRequest({ ...shown, id: shown.meeting, slot: chosen.slot })}
          >
            {t.otherTime}
          </LinkButton>
        )}
      </div>
      {isDeclining && (
        <SayNoDialog
          title={t.declineTitle}
          explanation={shown.replaces && !shown.isGroup ? t.oldTimeStands : undefined}
          button={t.decline}
          onConfirm={(note) => agent.decline(decision, note)}
          onClose={() => setDeclining(false)}
        />
      )}
    </DecisionCard>
  );
}
