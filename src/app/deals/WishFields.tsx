import { useId } from 'react';
import type { TermName } from '../../protocol/deals/terms.ts';
import { useWords } from '../state/words.ts';
import { mandateWords } from './mandate-words.ts';
import { Problem, TermField } from './TermField.tsx';
import { isLessBetter, usualHope, type Flaw, type TypedWish } from './typed-mandate.ts';
import { valueIn } from './typed-terms.ts';
import { useTerms } from './use-terms.ts';

interface WishProps {
  name: TermName;
  wish: TypedWish;
  flaw?: Flaw;
  hint?: string;
  cheapest?: number;
  isRequired: boolean;
  onChange: (wish: TypedWish) => void;
}

/** What the person can live with, and what they hope for, on one term. */
export function WishFields({ name, wish, flaw, hint, cheapest, isRequired, onChange }: WishProps) {
  const t = useWords(mandateWords);
  const spell = useTerms();
  const id = useId();
  const limit = valueIn(name, wish.limit);
  const usual = typeof limit === 'number' ? spell.typed(name, usualHope(name, limit, cheapest)) : '';

  function explain({ why }: Flaw): string {
    if (why === 'crossed') return isLessBetter(name) ? t.hopeAbove : t.hopeBelow;
    return why === 'missing' ? t.missing : spell.misread(name, why);
  }

  return (
    <div className="wish" role="group" aria-labelledby={`${id}-name`}>
      <header>
        <strong id={`${id}-name`}>{spell.names[name]}</strong>
        {hint && <small>{hint}</small>}
      </header>
      <TermField
        name={name}
        label={isLessBetter(name) ? t.atMost : t.atLeast}
        value={wish.limit}
        placeholder={isRequired ? undefined : t.any}
        problemId={flaw?.field === 'limit' ? id : undefined}
        onChange={(typed) => onChange({ ...wish, limit: typed })}
      />
      <TermField
        name={name}
        label={t.hope}
        value={wish.hope ?? usual}
        placeholder={usual}
        problemId={flaw?.field === 'hope' ? id : undefined}
        onChange={(hope) => onChange({ ...wish, hope })}
      />
      <Problem id={id}>{flaw && explain(flaw)}</Problem>
    </div>
  );
}
