import { Check, Search, SlidersHorizontal, X } from 'lucide-react';
import { useRef, useState } from 'react';
import { SEARCH_LIMITS } from '../../protocol/public/search.ts';
import { useWords } from '../state/words.ts';
import { Button, IconButton } from '../ui/Button.tsx';
import { Form, TextField } from '../ui/fields.tsx';
import { Note } from '../ui/Note.tsx';
import { priceProblem, typedIn, type Typed } from './typed-search.ts';
import { marketWords } from './words.ts';

interface SearchFormProps {
  label: string;
  params: URLSearchParams;
  onSearch: (typed: Typed) => void;
}

export function SearchForm({ label, params, onSearch }: SearchFormProps) {
  const t = useWords(marketWords);
  const [typed, setTyped] = useState(() => typedIn(params));
  const [hasPrices, setHasPrices] = useState(!!(typed.min || typed.max));
  const [problem, setProblem] = useState<ReturnType<typeof priceProblem>>();
  const field = useRef<HTMLInputElement>(null);
  // The Deals tab and Back change the search too.
  const [shown, setShown] = useState(params.toString());
  if (shown !== params.toString()) {
    setShown(params.toString());
    setTyped(typedIn(params));
  }

  function submit(change?: Partial<Typed>): void {
    const next = { ...typed, ...change };
    setTyped(next);
    setProblem(priceProblem(next));
    if (!priceProblem(next)) onSearch(next);
  }

  function search(): void {
    // A phone's keyboard would stay over the results.
    if (matchMedia('(pointer: coarse)').matches) field.current?.blur();
    submit();
  }

  function clear(): void {
    submit({ q: '' });
    field.current?.focus();
  }

  function togglePrices(): void {
    setHasPrices(!hasPrices);
    if (hasPrices) submit({ min: '', max: '' });
  }

  const price = (name: 'min' | 'max') => (
    <TextField
      label={t[name]}
      value={typed[name]}
      onChange={(value) => setTyped({ ...typed, [name]: value })}
      inputMode="decimal"
      autoComplete="off"
    />
  );

  return (
    <search>
      <Form onSubmit={search}>
        <div className="search-field">
          <input
            ref={field}
            type="search"
            aria-label={label}
            placeholder={label}
            enterKeyHint="search"
            autoComplete="off"
            autoCapitalize="none"
            maxLength={SEARCH_LIMITS.query}
            value={typed.q}
            onChange={({ target }) => setTyped({ ...typed, q: target.value })}
          />
          {typed.q && <IconButton icon={X} label={t.clearSearch} onClick={clear} />}
          <IconButton type="submit" icon={Search} label={t.search} />
        </div>
        <div className="chips">
          <button type="button" className="chip filter" aria-pressed={hasPrices} onClick={togglePrices}>
            <SlidersHorizontal /> {t.price}
          </button>
          <button
            type="button"
            className="chip filter"
            aria-pressed={!!typed.stock}
            onClick={() => submit({ stock: typed.stock ? '' : '1' })}
          >
            {typed.stock && <Check />} {t.inStock}
          </button>
        </div>
        {hasPrices && (
          <div className="price-range">
            {price('min')}
            {price('max')}
            <Button type="submit">{t.apply}</Button>
          </div>
        )}
        {problem && <Note tone="problem">{t.priceProblem[problem]}</Note>}
      </Form>
    </search>
  );
}
