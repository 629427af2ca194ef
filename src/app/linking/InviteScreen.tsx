import { Redirect } from 'wouter';
import { NotFound } from '../shell/NotFound.tsx';
import { agent } from '../state/agent.ts';
import { showToast, useApp } from '../state/app-state.ts';
import { useFormats } from '../state/formats.ts';
import { attempt } from '../state/use-action.ts';
import { useLive } from '../state/use-live.ts';
import { useWords } from '../state/words.ts';
import { Button } from '../ui/Button.tsx';
import { Note } from '../ui/Note.tsx';
import { QrCode } from '../ui/QrCode.tsx';
import { Screen } from '../ui/Screen.tsx';
import { SendLink } from '../ui/SendLink.tsx';
import { useLeave } from '../ui/use-onward.ts';
import { LinkButtons } from './LinkButtons.tsx';
import { linkWords } from './words.ts';

export default function InviteScreen({ id }: { id: string }) {
  const t = useWords(linkWords);
  const formats = useFormats();
  const leave = useLeave();
  const name = useApp((state) => state.profile?.name ?? '');
  const isOffline = useApp((state) => state.hub.state === 'offline');
  const { data: invite, isLoaded } = useLive(() => agent.invite(id));
  if (!invite) return isLoaded && <NotFound />;
  if (invite.personId) return <Redirect to={`/people/${invite.personId}`} replace />;
  if (invite.state !== 'open') {
    return (
      <Screen title={t.inviteTitle} parent="/people">
        <Note>{t.inviteOver}</Note>
        <LinkButtons />
      </Screen>
    );
  }

  async function withdraw(): Promise<void> {
    await agent.withdrawInvite(id);
    showToast(t.withdrawn);
    leave('/people');
  }

  return (
    <Screen title={t.inviteTitle} parent="/people">
      <QrCode text={invite.link} label={t.inviteCode} />
      <div className="centered">
        <strong>{t.showIt}</strong>
        <small>{t.worksUntil(formats.moment(invite.expires))}</small>
      </div>
      {isOffline && !invite.atHub && <Note tone="warning">{t.notAtHub}</Note>}
      <SendLink url={invite.link} text={t.shareText(name)} />
      <Button look="plain" onClick={() => void attempt(withdraw)}>
        {t.withdraw}
      </Button>
    </Screen>
  );
}
