import type { ThreadView } from '../../agent/deals/views.ts';
import { useFormats } from '../state/formats.ts';
import { useWords } from '../state/words.ts';
import { useExplanations } from './explanations.ts';
import { Quoted } from './parts.tsx';
import { Departures } from './Sellers.tsx';
import { nameOf, standingOf } from './threads.ts';
import { useTerms } from './use-terms.ts';
import { dealWords } from './words.ts';

/** The whole log of the talks with one seller. */
export function Moves({ thread }: { thread: ThreadView }) {
  const t = useWords(dealWords);
  const { line } = useTerms();
  const { time } = useFormats();
  const { ofStep, ofReason } = useExplanations();
  const name = nameOf(thread.with);
  return (
    <ol className="moves" aria-label={t.moves(name)}>
      {thread.steps.map((step, index) => (
        <li key={index} className={`by-${step.by}`}>
          <small>
            {step.by === 'me' ? t.you : name} · {step.terms ? `${t.round} ${step.round}` : time(step.at)}
          </small>
          {step.terms && <strong>{line(step.terms)}</strong>}
          {step.phase === 'REJECT' && <strong>{standingOf(thread, t)}</strong>}
          {step.phase === 'ACCEPT' && step.by === 'me' && <strong>{t.accepted}</strong>}
          <p>{ofStep(step, thread.steps.slice(0, index))}</p>
          <Departures of={step} />
          <Quoted from={step.by === 'me' ? t.yourNote : t.noteFrom(name)}>{step.note}</Quoted>
        </li>
      ))}
      {thread.reason && thread.state !== 'ended' && (
        <li className="by-me">
          <strong>{standingOf(thread, t)}</strong>
          <p>{ofReason(thread.reason)}</p>
        </li>
      )}
    </ol>
  );
}
