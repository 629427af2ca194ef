import { AlarmClock } from 'lucide-react';
import { useState } from 'react';
import { shellWords } from '../shell/words.ts';
import { agent } from '../state/agent.ts';
import { useFormats } from '../state/formats.ts';
import { useAction } from '../state/use-action.ts';
import { useWords } from '../state/words.ts';
import { Button } from '../ui/Button.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { Form, TextField } from '../ui/fields.tsx';
import { groupWords } from './words.ts';

export function Deadline({ id, deadline }: { id: string; deadline?: number }) {
  const t = useWords(groupWords);
  const common = useWords(shellWords);
  const formats = useFormats();
  const [typed, setTyped] = useState<string>();
  const [isBusy, run] = useAction();
  const close = () => setTyped(undefined);
  const save = (at?: number) => run(() => agent.setDeadline(id, at).then(close));
  const title = deadline ? t.changeDeadline : t.setDeadline;
  return (
    <>
      <Button icon={AlarmClock} onClick={() => setTyped(deadline ? formats.toField(deadline) : '')}>
        {title}
      </Button>
      {typed !== undefined && (
        <Dialog title={title} onClose={close}>
          <Form onSubmit={() => save(formats.fromField(typed))}>
            <TextField type="datetime-local" required label={t.answerBy} value={typed} onChange={setTyped} />
            <Button look="primary" type="submit" disabled={isBusy}>
              {common.save}
            </Button>
            {deadline && (
              <Button look="plain" disabled={isBusy} onClick={() => save()}>
                {t.noDeadline}
              </Button>
            )}
          </Form>
        </Dialog>
      )}
    </>
  );
}
