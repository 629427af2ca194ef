import { CloudOff } from 'lucide-react';
import { useState } from 'react';
import { Refusal } from '../../agent/refusal.ts';
import { isTemporaryAddress } from '../../browser/platform.ts';
import { MINUTE } from '../../time/units.ts';
import { agent } from '../state/agent.ts';
import { useApp } from '../state/app-state.ts';
import { useFormats } from '../state/formats.ts';
import { attempt } from '../state/use-action.ts';
import { useLive } from '../state/use-live.ts';
import { useWords } from '../state/words.ts';
import { Button } from '../ui/Button.tsx';
import { Form, TextField } from '../ui/fields.tsx';
import { Note } from '../ui/Note.tsx';
import { explain } from './problems.ts';
import { shellWords } from './words.ts';

function JoinCodeForm() {
  const t = useWords(shellWords);
  const [code, setCode] = useState('');
  return (
    <Form className="card stack" onSubmit={() => void attempt(() => agent.setAdmission(code).then(agent.sync))}>
      <p>{t.needsCode}</p>
      <TextField label={t.joinCode} value={code} onChange={setCode} autoCapitalize="none" required />
      <Button look="primary" type="submit">
        {t.connect}
      </Button>
    </Form>
  );
}

/** What is wrong with the app as a whole. */
export function Banners() {
  const t = useWords(shellWords);
  const formats = useFormats();
  const hub = useApp((state) => state.hub);
  const applyUpdate = useApp((state) => state.applyUpdate);
  const minutesOff = Math.round(Math.abs(useLive(agent.hub).data?.clockOffset ?? 0) / MINUTE);
  // With no room for a new address, messages on the others still pass.
  const describeFailure = (error: unknown): string =>
    error instanceof Refusal && error.code === 'addresses-full' ? explain(error) : `${t.failing} ${explain(error)}`;
  return (
    <div className="banners" role="status">
      {hub.state === 'offline' && <Note icon={CloudOff}>{t.offline}</Note>}
      {hub.state === 'failing' && <Note tone="problem">{describeFailure(hub.error)}</Note>}
      {hub.state === 'join-code-needed' && <JoinCodeForm />}
      {minutesOff >= 5 && <Note tone="warning">{t.clockIsOff(formats.length(minutesOff))}</Note>}
      {isTemporaryAddress() && <Note tone="warning">{t.temporaryAddress}</Note>}
      {applyUpdate && <Note action={<Button onClick={applyUpdate}>{t.update}</Button>}>{t.updateReady}</Note>}
    </div>
  );
}
