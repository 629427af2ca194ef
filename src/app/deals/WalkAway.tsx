import { useState } from 'react';
import { useWords } from '../state/words.ts';
import { ConfirmButton } from '../ui/ConfirmButton.tsx';
import { deals } from './deals.ts';
import { mandateWords } from './mandate-words.ts';
import { NoteField } from './parts.tsx';
import { dealWords } from './words.ts';

export function WalkAway({ id, look }: { id: string; look: 'tonal' | 'plain' }) {
  const t = useWords(dealWords);
  const noteLabel = useWords(mandateWords).note;
  const [note, setNote] = useState('');
  return (
    <ConfirmButton
      look={look}
      label={t.walkAway}
      title={t.walkAwayAsk}
      confirm={t.walkAway}
      onConfirm={() => deals.walkAway(id, { note })}
    >
      <p>{t.walkAwayHow}</p>
      <NoteField label={noteLabel} value={note} onChange={setNote} />
    </ConfirmButton>
  );
}
