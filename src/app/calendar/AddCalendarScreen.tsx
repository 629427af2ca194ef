import { FileUp, Monitor } from 'lucide-react';
import { useState } from 'react';
import { parseHandOverLink } from '../../protocol/hand-over.ts';
import { linkInAddress } from '../shell/link-in-address.ts';
import { agent } from '../state/agent.ts';
import { useWords } from '../state/words.ts';
import { Button, FileButton } from '../ui/Button.tsx';
import { Form, TextField } from '../ui/fields.tsx';
import { LinkRow } from '../ui/rows.tsx';
import { Screen } from '../ui/Screen.tsx';
import { Directions } from './Directions.tsx';
import { draftFile, draftHandOver } from './drafts.ts';
import { useImport } from './use-import.tsx';
import { calendarWords } from './words.ts';

export default function AddCalendarScreen() {
  const t = useWords(calendarWords);
  const [address, setAddress] = useState('');
  const [email, setEmail] = useState('');
  const [importView, startImport] = useImport();
  const [handOver] = useState(() => parseHandOverLink(linkInAddress()));
  const me = email.trim() ? [email.trim()] : undefined;
  return (
    <Screen title={t.add} parent="/calendar">
      {handOver && (
        <div className="card decision stack">
          <h2>
            {t.fromComputer}
            <small>{t.receiveHint}</small>
          </h2>
          <Button
            look="primary"
            onClick={() => startImport((reading) => draftHandOver(handOver.text, { ...reading, me }))}
          >
            {t.receive}
          </Button>
        </div>
      )}
      <div className="card stack">
        <h2>
          {t.fromFile}
          <small>{t.fromFileHint}</small>
        </h2>
        <FileButton
          look={handOver ? 'tonal' : 'primary'}
          icon={FileUp}
          onFile={(file) => startImport((reading) => draftFile(file, { ...reading, me }))}
        >
          {t.chooseFile}
        </FileButton>
      </div>
      <Form
        className="card stack"
        onSubmit={() => startImport((reading) => agent.draftFeed(address, { ...reading, me }))}
      >
        <h2>{t.byAddress}</h2>
        <TextField
          label={t.address}
          hint={t.addressHint}
          value={address}
          onChange={setAddress}
          inputMode="url"
          autoCapitalize="none"
          autoComplete="off"
          required
        />
        <Button type="submit">{t.subscribe}</Button>
      </Form>
      <div className="list">
        <LinkRow
          href="/scan"
          lead={<Monitor />}
          title={t.fromComputer}
          detail={t.fromComputerHint(`${location.host}/computer`)}
        />
      </div>
      <TextField type="email" label={t.myEmail} hint={t.myEmailHint} value={email} onChange={setEmail} />
      <Directions />
      {importView}
    </Screen>
  );
}
