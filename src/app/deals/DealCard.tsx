import { useWords } from '../state/words.ts';
import { DecisionCard, type DecisionOf } from '../today/DecisionCard.tsx';
import { LinkButton } from '../ui/Button.tsx';
import { Expiry, Offered } from './parts.tsx';
import { dealPath, threadPath } from './paths.ts';
import { dealWords } from './words.ts';

/** It leads to the signing screen and never signs, since it does not show everything. */
export default function DealCard({ decision }: { decision: DecisionOf<'aip.deal.sign' | 'aip.deal.deadlock'> }) {
  const t = useWords(dealWords);
  const { kind, from, shown } = decision;
  const isStuck = kind === 'aip.deal.deadlock';
  return (
    <DecisionCard decision={decision} title={(isStuck ? t.stuck : t.toSign)(from.name)}>
      <div>
        <p>{shown.item.name}</p>
        <Offered terms={shown.terms} />
      </div>
      <Expiry at={shown.expires} />
      <LinkButton look="primary" href={isStuck ? dealPath(shown.deal) : threadPath(shown.deal, 'sign', shown.thread)}>
        {isStuck ? t.decide : t.review}
      </LinkButton>
      {!isStuck && (
        <LinkButton look="plain" href={dealPath(shown.deal)}>
          {t.compare}
        </LinkButton>
      )}
    </DecisionCard>
  );
}
