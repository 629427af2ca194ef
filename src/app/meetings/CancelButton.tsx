import { useState } from 'react';
import { agent } from '../state/agent.ts';
import { useWords } from '../state/words.ts';
import { Button } from '../ui/Button.tsx';
import { cameToOpen } from '../ui/history.ts';
import { SayNoDialog } from './SayNoDialog.tsx';
import { meetingWords } from './words.ts';

interface CancelButtonProps {
  id: string;
  label: string;
  title: string;
  explanation?: string;
}

export function CancelButton({ id, label, ...question }: CancelButtonProps) {
  const t = useWords(meetingWords);
  const [isAsking, setAsking] = useState(() => cameToOpen('cancel'));
  return (
    <>
      <Button look="danger" onClick={() => setAsking(true)}>
        {label}
      </Button>
      {isAsking && (
        <SayNoDialog
          {...question}
          button={t.cancelConfirm}
          onConfirm={(note) => agent.cancelMeeting(id, note)}
          onClose={() => setAsking(false)}
        />
      )}
    </>
  );
}
