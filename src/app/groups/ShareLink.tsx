import { QrCode as QrIcon } from 'lucide-react';
import { useState } from 'react';
import type { GuestLinkView } from '../../agent/groups/views.ts';
import { explainCode } from '../shell/problems.ts';
import { agent } from '../state/agent.ts';
import { useApp } from '../state/app-state.ts';
import { useWords } from '../state/words.ts';
import { Button } from '../ui/Button.tsx';
import { ConfirmButton } from '../ui/ConfirmButton.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { Note } from '../ui/Note.tsx';
import { QrCode } from '../ui/QrCode.tsx';
import { Section } from '../ui/Screen.tsx';
import { SendLink } from '../ui/SendLink.tsx';
import { groupWords } from './words.ts';

export function ShareLink({ id, link }: { id: string; link: GuestLinkView }) {
  const t = useWords(groupWords);
  const name = useApp((state) => state.profile?.name ?? '');
  const isOffline = useApp((state) => state.hub.state === 'offline');
  const [showsCode, setShowsCode] = useState(false);
  const { text, mode, guests, problem } = link;
  if (!text) return <Note>{t.linkOver}</Note>;
  const advice = mode === 'one' ? t.shareOne : t.shareSeveral;
  return (
    <Section title={t.link}>
      <div className="card stack">
        <p>{guests.length > 0 ? t.guestsSeeOnLink : advice}</p>
        {link.showsAnswers && <small>{t.answersShown}</small>}
        {problem && <Note tone="problem">{explainCode(problem)}</Note>}
        {isOffline && <Note tone="warning">{t.notAtHub}</Note>}
        <SendLink url={text} text={t.shareText(name)} isNext={guests.length === 0}>
          <Button icon={QrIcon} onClick={() => setShowsCode(true)}>
            {t.showCode}
          </Button>
        </SendLink>
        <ConfirmButton
          look="plain"
          label={t.withdraw}
          title={t.withdrawTitle}
          confirm={t.withdraw}
          onConfirm={() => agent.withdrawGuestLink(id)}
        >
          <p>{t.withdrawWhat}</p>
        </ConfirmButton>
      </div>
      {showsCode && (
        <Dialog title={t.link} onClose={() => setShowsCode(false)}>
          <QrCode text={text} label={t.linkCode} />
        </Dialog>
      )}
    </Section>
  );
}
