import { useState, type ReactNode } from 'react';
import { useLocationProperty } from 'wouter/use-browser-location';
import { hasSeparateStorage } from '../../browser/platform.ts';
import { linkInAddress } from '../shell/link-in-address.ts';
import { PeerFacts } from '../operators/PeerFacts.tsx';
import { explain, explainCode } from '../shell/problems.ts';
import { shellWords } from '../shell/words.ts';
import { useApp } from '../state/app-state.ts';
import { useWords } from '../state/words.ts';
import { Button, LinkButton } from '../ui/Button.tsx';
import { CopyButton } from '../ui/CopyButton.tsx';
import { Front } from '../ui/Front.tsx';
import { Note } from '../ui/Note.tsx';
import { Screen } from '../ui/Screen.tsx';
import { JoinForm } from './JoinForm.tsx';
import { useOffer } from './use-offer.ts';
import { linkWords } from './words.ts';

function OpenInApp({ link, onContinue }: { link: string; onContinue: () => void }) {
  const t = useWords(linkWords);
  return (
    <>
      <div className="card stack">
        <h2>{t.openInApp}</h2>
        <p>{t.openInAppHow}</p>
        <CopyButton look="primary" text={link}>
          {t.copyInvite}
        </CopyButton>
        <small>{t.installHow}</small>
      </div>
      <div className="stack centered">
        <Button onClick={onContinue}>{t.continueHere}</Button>
        <small>{t.continueHereCost}</small>
      </div>
    </>
  );
}

function Invitation({ link }: { link: string }) {
  const t = useWords(linkWords);
  const common = useWords(shellWords);
  // Fixed at the start, so that the form keeps its place while its tap makes the identity.
  const [isNewcomer] = useState(() => !useApp.getState().profile);
  const [leadsToApp, setLeadsToApp] = useState(isNewcomer && hasSeparateStorage());
  const result = useOffer(link);

  let content: ReactNode = <JoinForm link={link} offer={result?.offer} />;
  if (leadsToApp) content = <OpenInApp link={link} onContinue={() => setLeadsToApp(false)} />;
  if (result?.offer?.refusal) {
    content = (
      <>
        <Note tone="problem">{`${explainCode(result.offer.refusal)} ${t.cannotLink}`}</Note>
        <PeerFacts {...result.offer} isDeciding />
      </>
    );
  }
  if (!result) content = <p className="muted">{t.opening}</p>;
  if (result?.error) {
    content = (
      <>
        <Note tone="problem">{explain(result.error)}</Note>
        <LinkButton href="/">{isNewcomer ? common.start : common.toToday}</LinkButton>
      </>
    );
  }
  const title = result?.offer?.sealed ? t.invitesYou(result.offer.displayName) : t.invitation;
  return isNewcomer ? (
    <Front title={title} lead={result?.offer && t.joinLead}>
      {content}
    </Front>
  ) : (
    <Screen title={title} parent="/people">
      {content}
    </Screen>
  );
}

/** Opening it changes nothing, because messengers open links to draw previews. */
export default function JoinScreen() {
  const link = useLocationProperty(linkInAddress);
  // The address changes a moment before the next screen is ready.
  return /^\/(join|a\/)/.test(location.pathname) && <Invitation key={link} link={link} />;
}
