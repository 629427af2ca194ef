import { Copy } from 'lucide-react';
import type { ComponentProps } from 'react';
import { shellWords } from '../shell/words.ts';
import { showToast } from '../state/app-state.ts';
import { attempt } from '../state/use-action.ts';
import { useWords } from '../state/words.ts';
import { Button } from './Button.tsx';

export function CopyButton({ text, ...button }: { text: string } & ComponentProps<typeof Button>) {
  const t = useWords(shellWords);
  const copy = () => navigator.clipboard.writeText(text).then(() => showToast(t.copied));
  return <Button icon={Copy} onClick={() => void attempt(copy)} {...button} />;
}
