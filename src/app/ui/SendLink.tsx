import { Share } from 'lucide-react';
import type { ReactNode } from 'react';
import { shellWords } from '../shell/words.ts';
import { attempt } from '../state/use-action.ts';
import { useWords } from '../state/words.ts';
import { Button } from './Button.tsx';
import { CopyButton } from './CopyButton.tsx';

interface SendLinkProps {
  url: string;
  /** Goes with the link through the device's share sheet. */
  text: string;
  /** Whether sending it is the next thing to do on the screen. */
  isNext?: boolean;
  /** Other ways to pass it on. */
  children?: ReactNode;
}

export function SendLink({ url, text, isNext, children }: SendLinkProps) {
  const t = useWords(shellWords);
  const first = isNext ? 'primary' : 'tonal';
  const canShare = 'share' in navigator;
  return (
    <div className="actions">
      {canShare && (
        <Button look={first} icon={Share} onClick={() => void attempt(() => navigator.share({ text, url }))}>
          {t.share}
        </Button>
      )}
      <CopyButton look={canShare ? 'tonal' : first} text={url}>
        {t.copy}
      </CopyButton>
      {children}
    </div>
  );
}
