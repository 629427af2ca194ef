import { LockOpen } from 'lucide-react';
import type { PeerFacts as Facts } from '../../agent/links/link.ts';
import type { CardFacts } from '../../protocol/plain/card-facts.ts';
import { agent } from '../state/agent.ts';
import { useLive } from '../state/use-live.ts';
import { useWords } from '../state/words.ts';
import { Note } from '../ui/Note.tsx';
import { CardRows } from './CardRows.tsx';
import { operatorWords } from './words.ts';
import './operator.css';

function Card({ card, summary, isOpen }: { card: CardFacts; summary: (name: string) => string; isOpen?: boolean }) {
  const t = useWords(operatorWords);
  return (
    <details className="card operator" open={isOpen}>
      <summary>
        <span>
          {summary(card.operator?.name ?? t.notNamed)}
          <small>{t.signature[card.signature][0]}</small>
        </span>
      </summary>
      <CardRows card={card} />
    </details>
  );
}

/** How a link is protected, and who runs the agent at its other end. */
export function PeerFacts({ sealed, answerOnly, card, isDeciding }: Facts & { isDeciding?: boolean }) {
  const t = useWords(operatorWords);
  return (
    <>
      {!sealed && (
        <Note tone="warning" icon={LockOpen}>
          <strong>{t.notSealed}.</strong> {t.notSealedWhy}
        </Note>
      )}
      {answerOnly && <Note>{t.answerOnly}</Note>}
      {!sealed && !card && <Note>{t.noCard}</Note>}
      {card && (!sealed || card.operator) && <Card card={card} summary={t.whoRuns} isOpen={isDeciding && !sealed} />}
    </>
  );
}

export function OwnOperator() {
  const t = useWords(operatorWords);
  const card = useLive(agent.operator).data;
  return card?.operator && <Card card={card} summary={t.myHub} />;
}

export function TellYourself({ what }: { what?: keyof typeof operatorWords.en.tellYourself }) {
  const t = useWords(operatorWords);
  return what && <Note tone="warning">{t.tellYourself[what]}</Note>;
}
