import { CalendarCheck, EyeOff, Smartphone } from 'lucide-react';
import { useState } from 'react';
import { useLocation } from 'wouter';
import { isInstalled, isIos, isTemporaryAddress } from '../../browser/platform.ts';
import { TEXT_LIMITS } from '../../protocol/text.ts';
import { createIdentity } from '../state/agent.ts';
import { useAction } from '../state/use-action.ts';
import { useWords } from '../state/words.ts';
import { Button, LinkButton } from '../ui/Button.tsx';
import { Form, TextField } from '../ui/fields.tsx';
import { Front } from '../ui/Front.tsx';
import { Note } from '../ui/Note.tsx';
import { joinCodeInAddress } from './link-in-address.ts';
import { shellWords } from './words.ts';

const PROMISE_ICONS = [EyeOff, CalendarCheck, Smartphone];

export function NameField(props: { value: string; onChange: (name: string) => void }) {
  const t = useWords(shellWords);
  return (
    <TextField
      label={t.yourName}
      hint={t.nameHint}
      autoComplete="given-name"
      maxLength={TEXT_LIMITS.name}
      required
      {...props}
    />
  );
}

export function Welcome() {
  const t = useWords(shellWords);
  const [path, navigate] = useLocation();
  const [name, setName] = useState('');
  const [isBusy, run] = useAction();

  async function start(): Promise<void> {
    await createIdentity(name, joinCodeInAddress());
    // Someone who came by a shop's code, or by a link to the search, stays there.
    if (!path.startsWith('/deals')) navigate('/', { replace: true });
  }

  return (
    <Front title="Parley" lead={t.tagline}>
      <ul className="promises">
        {PROMISE_ICONS.map((Icon, index) => (
          <li key={t.promises[index]}>
            <Icon /> {t.promises[index]}
          </li>
        ))}
      </ul>
      {isTemporaryAddress() && <Note tone="warning">{t.temporaryAddress}</Note>}
      {isIos() && !isInstalled() && <Note tone="warning">{t.installFirst}</Note>}
      <Form onSubmit={() => run(start)}>
        <NameField value={name} onChange={setName} />
        <Button look="primary" type="submit" disabled={isBusy}>
          {t.start}
        </Button>
      </Form>
      <LinkButton look="plain" href={`/restore${joinCodeInAddress() ?? ''}`}>
        {t.restore}
      </LinkButton>
    </Front>
  );
}
