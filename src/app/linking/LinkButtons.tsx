import { QrCode, ScanLine } from 'lucide-react';
import { useLocation } from 'wouter';
import { agent } from '../state/agent.ts';
import { useAction } from '../state/use-action.ts';
import { useWords } from '../state/words.ts';
import { Button, IconButton, LinkButton } from '../ui/Button.tsx';
import { linkWords } from './words.ts';

/** Invite and Scan; `compact` is for a screen's header. */
export function LinkButtons({ compact }: { compact?: boolean }) {
  const t = useWords(linkWords);
  const [, navigate] = useLocation();
  const [isBusy, run] = useAction();
  const invite = () => run(async () => navigate(`/invite/${(await agent.createInvite()).id}`));
  return compact ? (
    <>
      <IconButton icon={QrCode} label={t.invite} disabled={isBusy} onClick={invite} />
      <IconButton icon={ScanLine} label={t.scan} onClick={() => navigate('/scan')} />
    </>
  ) : (
    <div className="pair">
      <Button look="primary" icon={QrCode} disabled={isBusy} onClick={invite}>
        {t.invite}
      </Button>
      <LinkButton icon={ScanLine} href="/scan">
        {t.scan}
      </LinkButton>
    </div>
  );
}
