import { useState } from 'react';
import type { DealView, StepView, ThreadView } from '../../agent/deals/views.ts';
import { namesIn, type TermName } from '../../protocol/deals/terms.ts';
import { useWords } from '../state/words.ts';
import { Section } from '../ui/Screen.tsx';
import { Plot, type Line } from './Plot.tsx';
import { Segments } from './Segments.tsx';
import { nameOf, offersBy } from './threads.ts';
import { useTerms } from './use-terms.ts';
import { dealWords } from './words.ts';

/** The chart, for a screen reader. */
function OfferTable({ term, lines }: { term: TermName; lines: Line[] }) {
  const t = useWords(dealWords);
  const { names, value } = useTerms();
  const played = Math.max(...lines.map(({ values }) => values.length));
  return (
    <div className="unseen">
      <table>
        <caption>{names[term]}</caption>
        <thead>
          <tr>
            {[t.round, ...lines.map(({ name }) => name)].map((name, column) => (
              <th key={column} scope="col">
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {Array.from({ length: played }, (_, round) => (
            <tr key={round}>
              <th scope="row">{round + 1}</th>
              {lines.map(({ values: { [round]: offered } }, column) => (
                <td key={column}>{offered === undefined ? '–' : value(term, offered)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

const Key = ({ look, children }: { look: Line['look'] | 'limit'; children: string }) => (
  <li>
    <svg className={look} width={24} height={10} aria-hidden>
      <line x2={24} y1={5} y2={5} />
      {look !== 'limit' && <circle cx={12} cy={5} r={look === 'other' ? 2.5 : 4} />}
    </svg>
    {children}
  </li>
);

export function Chart({ deal: { threads, mandate }, shown }: { deal: DealView; shown: ThreadView }) {
  const t = useWords(dealWords);
  const spell = useTerms();
  const terms = namesIn(mandate.terms);
  const [term = terms[0] ?? 'price_rub', setTerm] = useState<TermName>();
  const limit = mandate.terms[term]?.limit;
  const valuesBy = (thread: ThreadView, side: StepView['by']) =>
    offersBy(thread, side).flatMap((offer) => offer.terms?.[term] ?? []);
  const lines: Line[] = [
    { name: t.yoursTo(nameOf(shown.with)), look: 'own', values: valuesBy(shown, 'me') },
    ...threads.map((thread, index) => ({
      name: nameOf(thread.with),
      look: thread === shown ? ('shown' as const) : ('other' as const),
      number: index + 1,
      values: valuesBy(thread, 'them'),
    })),
  ];
  const lastRound = (thread: ThreadView) =>
    thread.state === 'waiting' ? thread.rounds : offersBy(thread, 'me').length;

  return (
    <Section title={t.chart}>
      <div className="card stack chart">
        {terms.length > 1 && (
          <Segments
            label={t.chartOf}
            value={term}
            options={terms.map((name) => [name, spell.names[name]])}
            onChange={setTerm}
          />
        )}
        <Plot {...{ term, lines, limit }} rounds={Math.max(...threads.map(lastRound))} />
        <OfferTable {...{ term, lines }} />
        <ul className="chart-keys">
          <Key look="shown">{nameOf(shown.with)}</Key>
          <Key look="own">{t.yourOffers}</Key>
          {threads.length > 1 && <Key look="other">{t.otherSellers}</Key>}
          {limit !== undefined && <Key look="limit">{`${t.yourLimit}: ${spell.value(term, limit)}`}</Key>}
        </ul>
      </div>
    </Section>
  );
}
