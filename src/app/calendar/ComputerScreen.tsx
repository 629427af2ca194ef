import { CircleCheck, FileUp } from 'lucide-react';
import { useEffect, useState } from 'react';
import { offerHandOver, type HandedOver } from '../../agent/hand-over/offer.ts';
import { Refusal } from '../../agent/refusal.ts';
import { MAX_HAND_OVER_BYTES, newHandOverLink } from '../../protocol/hand-over.ts';
import { explain } from '../shell/problems.ts';
import { shellWords } from '../shell/words.ts';
import { attempt } from '../state/use-action.ts';
import { useWords } from '../state/words.ts';
import { Button, FileButton } from '../ui/Button.tsx';
import { Form, TextField } from '../ui/fields.tsx';
import { Front } from '../ui/Front.tsx';
import { Note } from '../ui/Note.tsx';
import { QrCode } from '../ui/QrCode.tsx';
import { Directions } from './Directions.tsx';
import { calendarWords } from './words.ts';

const random = (length: number) => crypto.getRandomValues(new Uint8Array(length));

function Offering({ item, onBack }: { item: HandedOver; onBack: () => void }) {
  const t = useWords(calendarWords).computer;
  const common = useWords(shellWords);
  const [link] = useState(() => newHandOverLink(location.origin, random));
  const [progress, onProgress] = useState<number>();
  const [end, setEnd] = useState<{ error?: unknown }>();

  useEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    offerHandOver(link, item, {
      fetch: (url, request) => fetch(url, request),
      random,
      now: Date.now,
      onProgress,
      signal,
    }).then(
      () => setEnd({}),
      (error: unknown) => signal.aborted || setEnd({ error }),
    );
    return () => controller.abort();
  }, [link, item]);

  if (end) {
    return (
      <>
        {end.error ? <Note tone="problem">{explain(end.error)}</Note> : <Note icon={CircleCheck}>{t.sent}</Note>}
        <Button onClick={onBack}>{end.error ? common.tryAgain : t.another}</Button>
      </>
    );
  }
  return (
    <>
      {progress === undefined ? (
        <QrCode text={link.text} label={t.code} />
      ) : (
        <progress value={progress} aria-label={t.sending} />
      )}
      <p className="centered">{progress === undefined ? t.scanIt : t.sending}</p>
      <Button onClick={onBack}>{common.cancel}</Button>
    </>
  );
}

/** For the computer where the calendar's address or export is. It makes no identity. */
export default function ComputerScreen() {
  const t = useWords(calendarWords);
  const [url, setUrl] = useState('');
  const [item, setItem] = useState<HandedOver>();

  async function choose(file: File): Promise<void> {
    if (file.size > MAX_HAND_OVER_BYTES) throw new Refusal('hand-over-too-large');
    setItem({ kind: 'file', name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) });
  }

  return (
    <Front title={t.computer.title} lead={t.computer.lead}>
      {location.pathname === '/hand-over' && <Note tone="warning">{t.computer.wrongPlace}</Note>}
      {item ? (
        <Offering item={item} onBack={() => setItem(undefined)} />
      ) : (
        <>
          <Form onSubmit={() => setItem({ kind: 'feed', url })}>
            <TextField
              label={t.address}
              hint={t.computer.addressHint}
              value={url}
              onChange={setUrl}
              autoComplete="off"
              required
            />
            <Button look="primary" type="submit">
              {t.computer.showCode}
            </Button>
            <small className="centered">{t.computer.or}</small>
            <FileButton icon={FileUp} onFile={(file) => void attempt(() => choose(file))}>
              {t.chooseFile}
            </FileButton>
          </Form>
          <Directions />
        </>
      )}
    </Front>
  );
}
