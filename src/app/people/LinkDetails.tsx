import { MAX_TERM_DAYS } from '../../agent/links/link.ts';
import type { PersonDetails } from '../../agent/links/people.ts';
import { PeerFacts } from '../operators/PeerFacts.tsx';
import { agent } from '../state/agent.ts';
import { showToast } from '../state/app-state.ts';
import { useFormats } from '../state/formats.ts';
import { useAction } from '../state/use-action.ts';
import { useWords } from '../state/words.ts';
import { Button } from '../ui/Button.tsx';
import { RenameRow } from '../ui/RenameRow.tsx';
import { Row } from '../ui/rows.tsx';
import { Section } from '../ui/Screen.tsx';
import { peopleWords } from './words.ts';

export function LinkDetails({ person }: { person: PersonDetails }) {
  const t = useWords(peopleWords);
  const formats = useFormats();
  const [isBusy, run] = useAction();
  const { id, name, givenName, digits, expires = 0 } = person;

  async function renew(): Promise<void> {
    const action = { kind: 'parley.link.renew', linkId: id, days: MAX_TERM_DAYS } as const;
    await agent.perform(action, await agent.approve(action));
    showToast(t.renewed);
  }

  return (
    <Section title={t.thisLink}>
      <div className="list">
        <RenameRow
          label={t.nickname}
          name={name}
          hint={t.callsThemselves(givenName)}
          onSave={(nickname) => agent.setPreferences(id, { nickname })}
        />
        {person.sealed && <Row title={t.sealed} detail={t.sealedHint(new URL(person.hubUrl).host)} />}
        {digits && <Row title={t.digits} detail={`${digits.slice(0, 3)} ${digits.slice(3)}`} />}
        <Row title={t.until(formats.date(expires))} detail={person.awaitsTheirRenewal && t.awaitsRenewal}>
          <Button disabled={isBusy} onClick={() => run(renew)}>
            {t.renew}
          </Button>
        </Row>
      </div>
      <PeerFacts {...person} />
    </Section>
  );
}
