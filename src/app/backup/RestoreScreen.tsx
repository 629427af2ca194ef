import { FileUp } from 'lucide-react';
import { startTransition, useState } from 'react';
import { openBackup, type OpenedBackup } from '../../browser/backup-file.ts';
import { shellWords } from '../shell/words.ts';
import { useWords } from '../state/words.ts';
import { Button, FileButton, LinkButton } from '../ui/Button.tsx';
import { Form, TextField } from '../ui/fields.tsx';
import { Front } from '../ui/Front.tsx';
import { Review } from './Review.tsx';
import { useLongWork } from './use-long-work.tsx';
import { backupWords } from './words.ts';

export default function RestoreScreen() {
  const t = useWords(backupWords);
  const common = useWords(shellWords);
  const [file, setFile] = useState<File>();
  const [passphrase, setPassphrase] = useState('');
  const [opened, setOpened] = useState<OpenedBackup>();
  const [workView, run] = useLongWork(t.opening);

  async function open(chosen: File, signal: AbortSignal): Promise<void> {
    const backup = await openBackup(chosen, passphrase, signal);
    startTransition(() => setOpened(backup));
  }

  return (
    <Front title={common.restore} lead={t.restoreLead}>
      {opened ? (
        <Review opened={opened} />
      ) : (
        <Form onSubmit={() => file && run((signal) => open(file, signal))}>
          <FileButton icon={FileUp} onFile={setFile}>
            {t.chooseFile}
          </FileButton>
          {file && <small className="centered">{file.name}</small>}
          <TextField
            type="password"
            autoComplete="current-password"
            label={t.passphrase}
            value={passphrase}
            onChange={setPassphrase}
            required
          />
          {workView}
          <Button look="primary" type="submit" disabled={!file}>
            {t.open}
          </Button>
        </Form>
      )}
      <LinkButton look="plain" href={`/${location.hash}`}>
        {common.back}
      </LinkButton>
    </Front>
  );
}
