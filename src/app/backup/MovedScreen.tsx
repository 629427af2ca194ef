import { agent } from '../state/agent.ts';
import { useAction } from '../state/use-action.ts';
import { useWords } from '../state/words.ts';
import { Button } from '../ui/Button.tsx';
import { Front } from '../ui/Front.tsx';
import { backupWords } from './words.ts';

export default function MovedScreen() {
  const t = useWords(backupWords);
  const [isBusy, run] = useAction();
  return (
    <Front title={t.moved} lead={t.movedWhy}>
      <Button look="danger" disabled={isBusy} onClick={() => run(() => agent.erase({ force: true }))}>
        {t.eraseCopy}
      </Button>
    </Front>
  );
}
