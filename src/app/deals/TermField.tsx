import { useId } from 'react';
import type { TermName } from '../../protocol/deals/terms.ts';
import { useTerms } from './use-terms.ts';

interface TermFieldProps {
  name: TermName;
  label: string;
  value: string;
  placeholder?: string;
  /** The id of the text that says what is wrong with it. */
  problemId?: string;
  onChange: (typed: string) => void;
}

export function TermField({ name, label, problemId, onChange, ...input }: TermFieldProps) {
  const id = useId();
  const { units } = useTerms();
  return (
    <div className="field term-field">
      <label htmlFor={id}>{label}</label>
      <input
        id={id}
        inputMode="decimal"
        autoComplete="off"
        aria-invalid={!!problemId}
        aria-describedby={problemId ?? `${id}-unit`}
        onFocus={({ target }) => target.select()}
        onChange={({ target }) => onChange(target.value)}
        {...input}
      />
      <span id={`${id}-unit`}>{units[name]}</span>
    </div>
  );
}

export const Problem = ({ id, children }: { id: string; children?: string | false }) =>
  children && (
    <small id={id} className="field-problem" role="alert">
      {children}
    </small>
  );

/** Leads to the first field that is marked as wrong, once the form has been drawn with its marks. */
export const showFirstProblem = (): void =>
  void requestAnimationFrame(() => {
    const field = document.querySelector<HTMLElement>('[aria-invalid=true]');
    field?.closest('details')?.setAttribute('open', '');
    field?.focus({ preventScroll: true });
    field?.scrollIntoView({ block: 'center' });
  });
