import { useWords } from '../state/words.ts';
import { Button } from '../ui/Button.tsx';
import { Front } from '../ui/Front.tsx';
import { explain } from './problems.ts';
import { shellWords } from './words.ts';

export function CannotStart({ error }: { error: unknown }) {
  const t = useWords(shellWords);
  return (
    <Front title={t.cannotStart}>
      <p role="alert">{explain(error)}</p>
      <Button look="primary" onClick={() => location.reload()}>
        {t.tryAgain}
      </Button>
    </Front>
  );
}

export function NeedsHttps() {
  const t = useWords(shellWords);
  return (
    <Front title={t.needsHttps}>
      <p>{t.needsHttpsWhy}</p>
      <a href="/https.txt">{t.needsHttpsHow}</a>
    </Front>
  );
}
