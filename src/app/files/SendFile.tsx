import { Paperclip } from 'lucide-react';
import type { Person } from '../../agent/links/people.ts';
import { fileSize } from '../../browser/files/file-size.ts';
import { MAX_FILE_BYTES } from '../../protocol/limits.ts';
import { MAX_PLAIN_FILE_BYTES } from '../../protocol/plain/refusals.ts';
import { useFormats } from '../state/formats.ts';
import { attempt } from '../state/use-action.ts';
import { useWords } from '../state/words.ts';
import { FileButton } from '../ui/Button.tsx';
import { Note } from '../ui/Note.tsx';
import { sendFile } from './transfers.ts';
import { fileWords } from './words.ts';
import './files.css';

export function SendFile({ person: { id, name, granted, sealed }, label }: { person: Person; label?: string }) {
  const t = useWords(fileWords);
  const { locale } = useFormats();
  if (!granted.includes('files')) return <Note>{t.notAllowed(name)}</Note>;
  return (
    <div className="send-file">
      <FileButton icon={Paperclip} onFile={(file) => void attempt(() => sendFile(id, file))}>
        {label ?? t.send}
      </FileButton>
      <small className="centered">
        {sealed ? t.limit(fileSize(MAX_FILE_BYTES, locale)) : t.plainLimit(fileSize(MAX_PLAIN_FILE_BYTES, locale))}
      </small>
    </div>
  );
}
