import { CircleCheck } from 'lucide-react';
import { useState } from 'react';
import { MIN_PASSPHRASE_LENGTH } from '../../agent/backup/summary.ts';
import { makeBackupFile } from '../../browser/backup-file.ts';
import { saveFile } from '../../browser/platform.ts';
import { explainCode } from '../shell/problems.ts';
import { agent } from '../state/agent.ts';
import { useFormats } from '../state/formats.ts';
import { useWords } from '../state/words.ts';
import { Button } from '../ui/Button.tsx';
import { Form, TextField } from '../ui/fields.tsx';
import { Note } from '../ui/Note.tsx';
import { Empty, Screen, Section } from '../ui/Screen.tsx';
import { useBackupAge } from './use-backup-age.ts';
import { useLongWork } from './use-long-work.tsx';
import { backupWords } from './words.ts';
import './backup.css';

const SECRET = { type: 'password', autoComplete: 'new-password' };

function BackupForm({ onSaved }: { onSaved: (file: File) => void }) {
  const t = useWords(backupWords);
  const { toField } = useFormats();
  const [passphrase, setPassphrase] = useState('');
  const [again, setAgain] = useState('');
  const [wasTried, setTried] = useState(false);
  const [workView, run] = useLongWork(t.making);
  const flaw =
    passphrase.length < MIN_PASSPHRASE_LENGTH ? explainCode('passphrase-too-short') : passphrase !== again && t.differ;

  async function make(signal: AbortSignal): Promise<void> {
    const bytes = await makeBackupFile(passphrase, await agent.permitBackup(), signal);
    const file = new File([bytes], `parley-${toField(agent.now()).slice(0, 10)}.age`, {
      type: 'application/octet-stream',
    });
    saveFile(file);
    await agent.noteBackedUp();
    onSaved(file);
  }

  return (
    <Form className="card stack" onSubmit={() => (flaw ? setTried(true) : run(make))}>
      <TextField
        label={t.passphrase}
        hint={t.passphraseHint(MIN_PASSPHRASE_LENGTH)}
        value={passphrase}
        onChange={setPassphrase}
        {...SECRET}
      />
      <TextField label={t.again} value={again} onChange={setAgain} {...SECRET} />
      {wasTried && flaw && <Note tone="problem">{flaw}</Note>}
      {workView}
      <Button look="primary" type="submit">
        {t.make}
      </Button>
    </Form>
  );
}

export default function BackupScreen() {
  const t = useWords(backupWords);
  const age = useBackupAge();
  const [saved, setSaved] = useState<File>();
  return (
    <Screen title={t.backup} subtitle={age} parent="/settings">
      <div className="live" role="status">
        {saved && (
          <Empty icon={CircleCheck} title={t.saved} text={t.savedWhere(saved.name)}>
            <Button onClick={() => saveFile(saved)}>{t.saveAgain}</Button>
          </Empty>
        )}
      </div>
      {!saved && (
        <>
          <p className="muted">{t.why}</p>
          <BackupForm onSaved={setSaved} />
        </>
      )}
      <Section title={t.moving}>
        <ol className="card moving-steps">
          {t.movingSteps.map((step) => (
            <li key={step}>{step}</li>
          ))}
        </ol>
        <small>{t.staysBehind}</small>
      </Section>
    </Screen>
  );
}
