import type { Person } from '../../agent/links/people.ts';
import { agent } from '../state/agent.ts';
import { useLive } from '../state/use-live.ts';
import { useWords } from '../state/words.ts';
import { CopyButton } from '../ui/CopyButton.tsx';
import { backupWords } from './words.ts';

export function CatchingUp({ person: { id, name } }: { person: Person }) {
  const t = useWords(backupWords);
  // Made ahead, because Safari allows copying only in the same moment as the tap.
  const notice = useLive(() => agent.moveNotice(id)).data;
  return (
    <div className="card stack">
      <p>{t.catchingUp(name)}</p>
      <small>{t.byHand}</small>
      {notice && <CopyButton text={notice}>{t.copyNotice}</CopyButton>}
    </div>
  );
}
