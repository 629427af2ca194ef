import { Download, Share2, Trash2 } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import type { FileView } from '../../agent/files/views.ts';
import { storedBlob } from '../../browser/files/blobs.ts';
import { saveFile } from '../../browser/platform.ts';
import { explainCode } from '../shell/problems.ts';
import { agent } from '../state/agent.ts';
import { attempt } from '../state/use-action.ts';
import { useWords } from '../state/words.ts';
import { Button } from '../ui/Button.tsx';
import { ConfirmButton } from '../ui/ConfirmButton.tsx';
import { Note } from '../ui/Note.tsx';
import { BlobImage } from './BlobImage.tsx';
import { fileWords } from './words.ts';

/** Decoding a larger picture can make a phone kill the page. */
const MAX_PREVIEW_BYTES = 40 * 1024 ** 2;

function Preview({ blob, name, type }: { blob: Blob; name: string; type: string }) {
  const [isBroken, setBroken] = useState(false);
  return (
    !isBroken && (
      <BlobImage contents={blob} type={type} className="file-preview" alt={name} onError={() => setBroken(true)} />
    )
  );
}

/** A whole, checked file: its preview, then `children`, then what can be done with it. */
export function ReceivedFile({ file, children }: { file: FileView; children: ReactNode }) {
  const t = useWords(fileWords);
  const { id, name, size, mediaType, inertType } = file;
  // Opened ahead, because a share sheet must open within the tap.
  const [opened, setOpened] = useState<{ blob?: Blob }>();
  useEffect(() => void attempt(async () => setOpened({ blob: await storedBlob(id) })), [id]);
  const blob = opened?.blob;
  // The claimed type goes only to other apps, and never into a URL of this one.
  const shared = blob && { files: [new File([blob], name, { type: mediaType })] };
  const isPicture = inertType.startsWith('image/') && size <= MAX_PREVIEW_BYTES;
  return (
    <>
      {blob && isPicture && <Preview blob={blob} name={name} type={inertType} />}
      {children}
      {opened && !blob && <Note tone="problem">{explainCode('file-unknown')}</Note>}
      {blob && (
        <div className="pair">
          <Button look="primary" icon={Download} onClick={() => saveFile(new File([blob], name, { type: inertType }))}>
            {t.save}
          </Button>
          {navigator.canShare?.(shared) && (
            <Button icon={Share2} onClick={() => void attempt(() => navigator.share(shared))}>
              {t.shareOn}
            </Button>
          )}
        </div>
      )}
      <ConfirmButton
        look="plain"
        icon={Trash2}
        label={t.delete}
        title={t.deleteTitle}
        confirm={t.delete}
        onConfirm={() => agent.discardFile(id)}
      >
        <p>{t.deleteHint}</p>
      </ConfirmButton>
    </>
  );
}
