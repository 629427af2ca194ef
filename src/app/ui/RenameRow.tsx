import { Pencil } from 'lucide-react';
import { useState } from 'react';
import { TEXT_LIMITS } from '../../protocol/text.ts';
import { shellWords } from '../shell/words.ts';
import { useAction } from '../state/use-action.ts';
import { useWords } from '../state/words.ts';
import { Button, IconButton } from './Button.tsx';
import { Dialog } from './Dialog.tsx';
import { Form, TextField } from './fields.tsx';
import { Row } from './rows.tsx';

interface RenameRowProps {
  label: string;
  name: string;
  hint?: string;
  onSave: (name: string) => Promise<void>;
}

export function RenameRow({ label, name, hint, onSave }: RenameRowProps) {
  const t = useWords(shellWords);
  const [draft, setDraft] = useState<string>();
  const [isBusy, run] = useAction();
  const close = () => setDraft(undefined);
  return (
    <Row title={label} detail={name}>
      {draft !== undefined && (
        <Dialog title={label} onClose={close}>
          <Form onSubmit={() => run(() => onSave(draft).then(close))}>
            <TextField label={label} hint={hint} value={draft} onChange={setDraft} maxLength={TEXT_LIMITS.name} />
            <Button look="primary" type="submit" disabled={isBusy}>
              {t.save}
            </Button>
          </Form>
        </Dialog>
      )}
      <IconButton icon={Pencil} label={label} onClick={() => setDraft(name)} />
    </Row>
  );
}
