import { Clock } from 'lucide-react';
import type { ReactNode } from 'react';
import { MAX_NOTE_LENGTH } from '../../protocol/deals/step.ts';
import { entriesOf, type Terms } from '../../protocol/deals/terms.ts';
import { useFormats } from '../state/formats.ts';
import { capitalized } from '../state/locale.ts';
import { useWords } from '../state/words.ts';
import { TextField } from '../ui/fields.tsx';
import { useTerms } from './use-terms.ts';
import { dealWords } from './words.ts';
import './deals.css';

export const Folded = ({
  title,
  hint,
  open,
  children,
}: {
  title: string;
  hint?: string;
  open?: boolean;
  children: ReactNode;
}) => (
  <details className="folded" open={open}>
    <summary>
      <span>
        {title}
        {hint && <small>{hint}</small>}
      </span>
    </summary>
    {children}
  </details>
);

export const NoteField = (props: { label: string; hint?: string; value: string; onChange: (note: string) => void }) => (
  <TextField maxLength={MAX_NOTE_LENGTH} autoComplete="off" {...props} />
);

/** The price large, and the rest in a line under it. */
export function Offered({ terms: { price_rub: price, ...rest } }: { terms: Terms }) {
  const { rubles, line } = useTerms();
  return (
    <p className="offered">
      {price !== undefined && <b>{rubles(price)}</b>} <span className="muted">{capitalized(line(rest))}</span>
    </p>
  );
}

export function TermList({ item, terms }: { item: string; terms: Terms }) {
  const t = useWords(dealWords);
  const { names, value } = useTerms();
  const rows = [[t.item, item], ...entriesOf(terms).map(([name, amount]) => [names[name], value(name, amount)])];
  return (
    <dl className="list term-list">
      {rows.map(([name, text]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{text}</dd>
        </div>
      ))}
    </dl>
  );
}

/** Somebody's own words, set apart so that they are never taken for the app's. */
export const Quoted = ({ from, children }: { from: string; children?: string }) =>
  children && (
    <blockquote className="quoted">
      <small>{from}</small>
      <bdi>{children}</bdi>
    </blockquote>
  );

export function Expiry({ at }: { at: number }) {
  const t = useWords(dealWords);
  return (
    <small className="marked">
      <Clock /> {t.expires(useFormats().moment(at))}
    </small>
  );
}
