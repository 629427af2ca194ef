import { useWords } from '../state/words.ts';
import { LinkButton } from '../ui/Button.tsx';
import { Screen } from '../ui/Screen.tsx';
import { shellWords } from './words.ts';

export function NotFound() {
  const t = useWords(shellWords);
  return (
    <Screen title={t.notFound}>
      <p className="muted">{t.notFoundHint}</p>
      <LinkButton href="/">{t.toToday}</LinkButton>
    </Screen>
  );
}
