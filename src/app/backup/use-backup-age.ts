import { agent } from '../state/agent.ts';
import { useFormats } from '../state/formats.ts';
import { useLive } from '../state/use-live.ts';
import { useWords } from '../state/words.ts';
import { backupWords } from './words.ts';

export function useBackupAge(): string {
  const t = useWords(backupWords);
  const formats = useFormats();
  const madeAt = useLive(agent.backupState).data?.madeAt;
  return madeAt ? t.last(formats.ago(madeAt)) : t.never;
}
