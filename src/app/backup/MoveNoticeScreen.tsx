import { useState } from 'react';
import { linkWords } from '../linking/words.ts';
import { linkInAddress } from '../shell/link-in-address.ts';
import { shellWords } from '../shell/words.ts';
import { agent } from '../state/agent.ts';
import { useApp } from '../state/app-state.ts';
import { useAction } from '../state/use-action.ts';
import { useLeave } from '../ui/use-onward.ts';
import { useWords } from '../state/words.ts';
import { Button } from '../ui/Button.tsx';
import { CopyButton } from '../ui/CopyButton.tsx';
import { Front } from '../ui/Front.tsx';
import { Screen } from '../ui/Screen.tsx';
import { backupWords } from './words.ts';

export default function MoveNoticeScreen() {
  const t = useWords(backupWords);
  const linking = useWords(linkWords);
  const common = useWords(shellWords);
  const leave = useLeave();
  const hasIdentity = useApp((state) => !!state.profile);
  const [notice] = useState(linkInAddress);
  const [isBusy, run] = useAction();
  // The link opens at the sender's hub, where the reader usually has no identity.
  if (!hasIdentity) {
    return (
      <Front title={linking.openInApp} lead={t.pasteNotice}>
        <CopyButton look="primary" text={notice}>
          {common.copy}
        </CopyButton>
      </Front>
    );
  }
  const take = async () => leave(`/people/${await agent.takeMoveNotice(notice)}`);
  return (
    <Screen title={t.notice} parent="/people">
      <p>{t.noticeWhat}</p>
      <Button look="primary" disabled={isBusy} onClick={() => run(take)}>
        {t.takeNotice}
      </Button>
    </Screen>
  );
}
