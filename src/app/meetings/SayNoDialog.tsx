import { useState } from 'react';
import { TEXT_LIMITS } from '../../protocol/text.ts';
import { useAction } from '../state/use-action.ts';
import { useWords } from '../state/words.ts';
import { Button } from '../ui/Button.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { Form, TextField } from '../ui/fields.tsx';
import { meetingWords } from './words.ts';

interface SayNoProps {
  title: string;
  explanation?: string;
  button: string;
  onConfirm: (note: string) => Promise<void>;
  onClose: () => void;
}

export function SayNoDialog({ title, explanation, button, onConfirm, onClose }: SayNoProps) {
  const t = useWords(meetingWords);
  const [note, setNote] = useState('');
  const [isBusy, run] = useAction();
  return (
    <Dialog title={title} onClose={onClose}>
      {explanation && <p>{explanation}</p>}
      <Form onSubmit={() => run(() => onConfirm(note).finally(onClose))}>
        <TextField label={t.note} value={note} onChange={setNote} maxLength={TEXT_LIMITS.note} />
        <Button look="danger" type="submit" disabled={isBusy}>
          {button}
        </Button>
      </Form>
    </Dialog>
  );
}
