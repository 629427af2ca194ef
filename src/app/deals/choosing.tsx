import { Handshake } from 'lucide-react';
import { create } from 'zustand';
import { MAX_SELLERS } from '../../agent/deals/buying.ts';
import { explainCode } from '../shell/problems.ts';
import { showToast } from '../state/app-state.ts';
import { useWords } from '../state/words.ts';
import { Button, LinkButton } from '../ui/Button.tsx';
import { mandateWords } from './mandate-words.ts';
import { newDealPath, type Wanted } from './paths.ts';
import './deals.css';

/** It outlasts one search, since each shop has its own name for a thing. */
const useChosen = create<{ chosen: Wanted[] }>(() => ({ chosen: [] }));

export const clearChosen = (): void => useChosen.setState({ chosen: [] });

export function Choose({ candidate }: { candidate: Wanted }) {
  const t = useWords(mandateWords);
  const { chosen } = useChosen();
  const others = chosen.filter(({ handle, itemId }) => handle !== candidate.handle || itemId !== candidate.itemId);
  const isChosen = others.length < chosen.length;

  function toggle(): void {
    if (others.length >= MAX_SELLERS) showToast(explainCode('deal-sellers') ?? '', 'problem');
    else useChosen.setState({ chosen: isChosen ? others : [...others, candidate] });
  }

  return (
    <label className="choose">
      <input
        type="checkbox"
        aria-label={t.choose(candidate.name, candidate.sellerName)}
        checked={isChosen}
        onChange={toggle}
      />
    </label>
  );
}

export const ChooseHint = () => <small>{useWords(mandateWords).chooseHint}</small>;

export function ChosenDock() {
  const t = useWords(mandateWords);
  const { chosen } = useChosen();
  if (chosen.length === 0) return null;
  return (
    <div className="dock bargain-dock">
      <Button onClick={clearChosen}>{t.clear}</Button>
      <LinkButton look="primary" href={newDealPath(chosen)}>
        {t.bargainForChosen(chosen.length)}
      </LinkButton>
    </div>
  );
}

export const BargainButton = ({ candidate }: { candidate: Wanted }) => (
  <div className="dock">
    <LinkButton look="primary" icon={Handshake} href={newDealPath([candidate])}>
      {useWords(mandateWords).bargain}
    </LinkButton>
  </div>
);
