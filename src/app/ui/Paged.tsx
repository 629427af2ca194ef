import type { ReactNode } from 'react';
import { shellWords } from '../shell/words.ts';
import { useWords } from '../state/words.ts';
import { Button } from './Button.tsx';
import { useKept } from './history.ts';

const MORE = 20;

/** Puts the focus on the last row before the button, so that Tab leads to the first new one. */
function focusLastRow(button: HTMLElement): void {
  const before = button.previousElementSibling;
  const row = before?.matches('.list, .chips') ? before.lastElementChild : before;
  if (!(row instanceof HTMLElement)) return;
  if (!row.matches('a, button')) row.tabIndex = -1;
  row.focus({ preventScroll: true });
}

/** How many rows of a long list to draw, and the button that adds more, given how many there are. */
export function usePaging(first: number, name = 'rows'): [limit: number, moreOf: (count: number) => ReactNode] {
  const t = useWords(shellWords);
  const [limit, setLimit] = useKept(name, first);
  const more = (
    <Button
      look="plain"
      onClick={({ currentTarget }) => {
        focusLastRow(currentTarget);
        setLimit(limit + MORE);
      }}
    >
      {t.showMore}
    </Button>
  );
  return [limit, (count) => count > limit && more];
}

interface PagedProps<T> {
  items: T[];
  first: number;
  /** Tells two lists on one screen apart. */
  name?: string;
  children: (shown: T[]) => ReactNode;
}

export function Paged<T>({ items, first, name = 'items', children }: PagedProps<T>) {
  const [limit, moreOf] = usePaging(first, name);
  return (
    <>
      {children(items.slice(0, limit))}
      {moreOf(items.length)}
    </>
  );
}
