import { Image } from 'lucide-react';
import { useRef, useState } from 'react';
import { useLocation } from 'wouter';
import { parseHandOverLink } from '../../protocol/hand-over.ts';
import { parseInvite } from '../../protocol/invite.ts';
import { isMoveNotice } from '../../protocol/move-notice.ts';
import { parseAnyInvite } from '../../protocol/plain/invite.ts';
import { parseSeller, sellerPath } from '../../protocol/public/seller-link.ts';
import { explainCode } from '../shell/problems.ts';
import { useWords } from '../state/words.ts';
import { Button, FileButton } from '../ui/Button.tsx';
import { Form, TextField } from '../ui/fields.tsx';
import { Note } from '../ui/Note.tsx';
import { Screen } from '../ui/Screen.tsx';
import { loadScanner } from './load-scanner.ts';
import { Viewfinder } from './Viewfinder.tsx';
import { linkWords } from './words.ts';

export default function ScanScreen() {
  const t = useWords(linkWords);
  const [, navigate] = useLocation();
  const [pasted, setPasted] = useState('');
  const [problem, setProblem] = useState<string>();
  const photoHost = useRef<HTMLDivElement>(null);

  // After the `#`, which a browser never sends to the hub.
  const carry = (path: string, text: string) => navigate(`${path}#${encodeURIComponent(text)}`, { replace: true });

  function open(text: string): void {
    const parsed = parseAnyInvite(text);
    const seller = parseSeller(text);
    if (seller) navigate(sellerPath(seller), { replace: true });
    else if (parseHandOverLink(text)) carry('/hand-over', text);
    else if (isMoveNotice(text)) carry('/moved', text);
    else if (parsed.ok) carry('/join', parsed.invite.text);
    else setProblem(explainCode(parsed.code));
  }

  function type(text: string): void {
    setPasted(text);
    // Of another operator's invite there is no telling when it is complete.
    if (parseInvite(text).ok || isMoveNotice(text)) open(text);
  }

  async function openPhoto(photo: File): Promise<void> {
    const scanner = await loadScanner();
    const text = photoHost.current && (await scanner?.scanPhoto(photoHost.current, photo));
    if (text) open(text);
    else setProblem(scanner ? t.noCodeInPhoto : t.noScanner);
  }

  return (
    <Screen title={t.scanTitle} parent="/people">
      <Viewfinder onText={open} />
      {problem && <Note tone="problem">{problem}</Note>}
      <FileButton icon={Image} accept="image/*" onFile={(photo) => void openPhoto(photo)}>
        {t.fromPhoto}
      </FileButton>
      <Form onSubmit={() => open(pasted)}>
        <TextField
          label={t.pasteLink}
          value={pasted}
          onChange={type}
          inputMode="url"
          autoCapitalize="none"
          autoComplete="off"
        />
        {pasted && <Button type="submit">{t.open}</Button>}
      </Form>
      <div ref={photoHost} id="photo" hidden />
    </Screen>
  );
}
